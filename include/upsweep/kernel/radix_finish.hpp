// The last launch of a radix sort: a group sorts each bucket, or else the items are brought home.
//
// A bucket's keys are dealt into about as many bins. Each then finds its rank among the few in its
// bin. If some bin has too many for that, the bucket is merge-sorted.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file radix_finish{"radix_finish.hpp", __LINE__, R"CL(
#define BINS (GROUP_SIZE * BINS_EACH)
#define CROWDED 32

typedef struct {
  tile_t tile;
  ushort origins[TIES_DIFFER ? TILE : 2];
  uint starts[BINS + 1];
  exchange_t exchange;
  uint is_crowded;
} room_t;

// Copies of a key spread out towards the next key, in their order.
INLINE uint bin_of(const env_t* env, spread_t spread, item_t item, uint origin) {
  uint place = place_of(spread, bits_of(env, item));
  if (TIES_DIFFER) place = add_sat(place, origin * (spread.down == 0 ? spread.scale / TILE : 0));
  return mul_hi(place, (uint)BINS);
}

INLINE void find_starts(const env_t* env, local room_t* room, bool ties_are_sorted) {
  uint counts[BINS_EACH], total = 0, most = 0;
  UNROLL for (uint k = 0; k < BINS_EACH; ++k) {
    total += counts[k] = room->starts[ITEM * BINS_EACH + k];
    most = max(most, counts[k]);
  }
  if (most > CROWDED && !ties_are_sorted) atomic_or(&room->is_crowded, 1);
  uint start = sum_before(env, &room->exchange, total);
  UNROLL for (uint k = 0; k < BINS_EACH; ++k) {
    room->starts[ITEM * BINS_EACH + k] = start;
    start += counts[k];
  }
  if (ITEM == GROUP_SIZE - 1) room->starts[BINS] = start;
}

INLINE uint rank_in_bin(const env_t* env, local const room_t* room, spread_t spread, item_t item, uint place) {
  const uint origin = TIES_DIFFER ? room->origins[place] : place;
  const uint bin = bin_of(env, spread, item, origin), end = room->starts[bin + 1];
  const bits_t bits = bits_of(env, item);
  uint rank = room->starts[bin];
  _Pragma("unroll 1") for (uint other = rank; other < end; ++other) {
    const bits_t others = bits_of(env, room->tile.items[other]);
    const uint other_origin = TIES_DIFFER ? room->origins[other] : other;
    rank += KEY_BITS > 32 ? others < bits | (others == bits & other_origin < origin)
                          : upsample((uint)others, other_origin) < upsample((uint)bits, origin);
  }
  return rank;
}

INLINE void finish_bucket(const env_t* env, local room_t* room, spread_t spread, store_t store,
                          ulong first, uint count) {
  item_t held[ROWS];
  WITH_STORE(store, FOR_ROWS(row) if (CHUNK_OF(row) < count) held[row] = GET(first + ITEM + row * GROUP_SIZE);)
  UNROLL for (uint k = 0; k < BINS_EACH; ++k) room->starts[CHUNK_OF(k)] = 0;
  if (ITEM == 0) room->is_crowded = 0;
  sync_group();

  uint spots[ROWS];  // a bin, and a place in it
  FOR_ROWS(row) if (CHUNK_OF(row) < count) {
    const uint bin = bin_of(env, spread, held[row], CHUNK_OF(row));
    spots[row] = atomic_inc(&room->starts[bin]) << 16 | bin;
  }
  sync_group();
  const bool ties_are_sorted = !TIES_DIFFER && spread.down == 0 && spread.scale > UINT_MAX / BINS;
  find_starts(env, room, ties_are_sorted);
  sync_group();

  const bool is_crowded = room->is_crowded;
  FOR_ROWS(row) if (CHUNK_OF(row) < count) {
    const uint place = is_crowded ? CHUNK_OF(row) : room->starts[spots[row] & 0xffff] + (spots[row] >> 16);
    room->tile.items[place] = held[row];
    if (TIES_DIFFER) room->origins[place] = CHUNK_OF(row);
  }
  sync_group();
  if (is_crowded) sort_loaded(env, &room->tile, count);

  _Pragma("unroll 1") for (uint place = ITEM; place < count; place += GROUP_SIZE) {
    const item_t item = room->tile.items[place];
    const uint rank = is_crowded || ties_are_sorted ? place : rank_in_bin(env, room, spread, item, place);
    output_put(env, first + min(rank, count - 1), item);
  }
  sync_group();
}

kernel KERNEL_ATTRIBUTES
void radix_finish(global plan_t* plan, uint n, buckets_t buckets, store_t spare, store_t other ENV_PARAMETERS) {
  const env_t state = ENV_VALUES, *env = &state;
  local room_t room;
  const route_t route = route_of(plan, buckets);
  const store_t store = store_after(route, route.passes, spare, other);

  const uint to_finish = route.by_buckets ? BUCKETS : 0;
  for (uint bucket = get_group_id(0); bucket < to_finish; bucket += get_num_groups(0)) {
    const uint first = BUCKET_STARTS[bucket];
    finish_bucket(env, &room, plan->guess.spread, store, first, BUCKET_STARTS[bucket + 1] - first);
  }

  const uint to_bring = !route.by_buckets && store != HOME ? n : 0;
  for (uint from = get_group_id(0) * TILE; from < to_bring; from += get_num_groups(0) * TILE) {
    item_t held[ROWS];
    FOR_ROWS(row) held[row] = store[min(from + CHUNK_OF(row), n - 1)];
    FOR_ROWS(row) if (from + CHUNK_OF(row) < n) output_put(env, from + CHUNK_OF(row), held[row]);
  }
}
)CL"};

}  // namespace upsweep::detail::kernels
