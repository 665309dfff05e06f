// The last launch of a radix sort: a group sorts each bucket, or else the items are brought home or
// reversed.
//
// A group sorts tags in place of items: the top of an item's place in the bucket, and below that
// its origin in the tile. A bare 32-bit integer is its own tag. A bucket whose keys crowd together
// is merge-sorted.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file radix_finish{"radix_finish.hpp", __LINE__, R"CL(
#define ORIGINS (1u << ORIGIN_BITS)
#define CROWDED (6 * ROUNDS)

// Most buckets fill three quarters of the rows, which then need no branch each.
#define FOR_FILLED_ROWS(count, statement)                                          \
  if (PTX && count >= ROWS * 3 / 4 * GROUP_SIZE) {                                 \
    FOR_ROWS(row) if (row < ROWS * 3 / 4 || HAS_ROW(row, count)) { statement }     \
  } else {                                                                         \
    FOR_ROWS(row) if (HAS_ROW(row, count)) { statement }                           \
  }

#if IS_OWN_TAG
typedef union { tile_t tile; tags_t tags; } room_t;
#else
typedef struct { tile_t tile; tags_t tags; } room_t;
#endif

// Whether different keys always differ in their tags.
INLINE bool tags_decide(spread_t spread) { return spread.down == 0 && spread.scale >= ORIGINS; }

// Copies of a key spread out towards the next key, in their order.
INLINE uint tag_of(spread_t spread, bits_t bits, uint origin) {
  if (IS_OWN_TAG) return bits;
  const uint step = tags_decide(spread) ? (spread.scale - ORIGINS) / TILE : 0;
  return add_sat(place_in_bucket(spread, bits), origin * step) & -ORIGINS | origin;
}

INLINE uint place_of(spread_t spread, uint tag) {
  return IS_OWN_TAG ? place_in_bucket(spread, tag) : tag;
}

// Where the item at `place` belongs, after the few whose tags have the same top.
INLINE uint settled(const env_t* env, local room_t* room, uint place, uint count) {
  local const uint* tags = TAGS(&room->tags);
  const uint tag = tags[place];
  if ((tags[(int)place - 1] ^ tag) >= ORIGINS && (tags[place + 1] ^ tag) >= ORIGINS) return place;
  const item_t item = room->tile.items[tag % ORIGINS];
  uint rank = place;
  for (uint k = place; k > 0 && (tags[k - 1] ^ tag) < ORIGINS; --k) {
    rank -= precedes(env, item, room->tile.items[tags[k - 1] % ORIGINS]);
  }
  for (uint k = place + 1; k < count && (tags[k] ^ tag) < ORIGINS; ++k) {
    rank += precedes(env, room->tile.items[tags[k] % ORIGINS], item);
  }
  return rank;
}

INLINE item_t tagged(const env_t* env, local room_t* room, uint tag) {
#if IS_OWN_TAG
  return bits_of(env, tag);  // which only flips bits
#else
  return room->tile.items[tag % ORIGINS];
#endif
}

// Returns how many tags the fullest bin has, if that is more than ROUNDS.
INLINE uint deal_tags(const env_t* env, local room_t* room, spread_t spread, store_t store,
                      ulong first, uint count) {
  item_t held[ROWS] = {0};
  WITH_STORE(store, FOR_ROWS(row) if (HAS_ROW(row, count)) {
    held[row] = GET(first + ITEM + row * GROUP_SIZE);
  })
  clear_bins(&room->tags, count);
  sync_group();

  uint tags[ROWS];
  FOR_ROWS(row) {
    if (!IS_OWN_TAG) (room->tile.items + ITEM)[row * GROUP_SIZE] = held[row];
    // The user's functions must see only real items.
    const bits_t bits = IS_OWN_TAG || HAS_ROW(row, count) ? bits_of(env, held[row]) : 0;
    tags[row] = tag_of(spread, bits, CHUNK_OF(row));
  }
  FOR_FILLED_ROWS(count, atomic_inc(bin_at(&room->tags, place_of(spread, tags[row])));)
  sync_group();
  lay_bins_out(env, &room->tags);
  sync_group();
  FOR_FILLED_ROWS(count,
    const uint place = atomic_inc(bin_at(&room->tags, place_of(spread, tags[row])));
    TAGS(&room->tags)[place] = tags[row];
  )
  const uint fullest = room->tags.fullest;
  sync_group();
  return fullest;
}

INLINE void finish_bucket(const env_t* env, local room_t* room, spread_t spread, store_t store,
                          ulong first, uint count) {
  const uint fullest = deal_tags(env, room, spread, store, first, count);
  const bool bins_are_sorted = IS_OWN_TAG && spread.scale > UINT_MAX / BINS;
  const bool is_crowded = fullest > CROWDED && !bins_are_sorted;
  const uint rounds = bins_are_sorted || is_crowded ? 0 : max(fullest, 1u);
  _Pragma("unroll 1") for (uint done = 0; done < rounds; done += ROUNDS) {
    swap_neighbours(&room->tags, count);
  }

  if (is_crowded) {
    sort_tile(env, &room->tile, store, HOME, first, count, 0, 0, false);
  } else if (IS_OWN_TAG || tags_decide(spread)) {
    FOR_ROWS(row) if (HAS_ROW(row, count)) {
      output_put(env, first + ITEM + row * GROUP_SIZE,
                 tagged(env, room, (TAGS(&room->tags) + ITEM)[row * GROUP_SIZE]));
    }
  } else {
    _Pragma("unroll 1") for (uint place = ITEM; place < count; place += GROUP_SIZE) {
      output_put(env, first + settled(env, room, place, count),
                 tagged(env, room, TAGS(&room->tags)[place]));
    }
  }
  sync_group();
}

kernel KERNEL_ATTRIBUTES
void radix_finish(global plan_t* plan, uint n, uint segment, store_t spare ENV_PARAMETERS) {
  ENTER_RANGE(n, segment)
  const buckets_t buckets = plan->guess.buckets;
  local room_t room;
  const route_t route = route_of(plan, buckets);
  const store_t store = store_after(route.passes, spare);

  const uint to_finish = route.by_buckets ? BUCKETS : 0;
  for (uint bucket = get_group_id(0); bucket < to_finish; bucket += get_num_groups(0)) {
    const uint first = BUCKET_STARTS[bucket];
    finish_bucket(env, &room, plan->guess.spread, store, first, BUCKET_STARTS[bucket + 1] - first);
  }

  const uint to_bring = !route.by_buckets && store != HOME ? n : 0;
  for (uint from = get_group_id(0) * TILE; from < to_bring; from += get_num_groups(0) * TILE) {
    const uint count = min(n - from, (uint)TILE);
    load_tile(env, &room.tile, store, load_of(from, count));
    store_tile(env, &room.tile, HOME, from, count);
  }

  for (uint i = get_global_id(0); route.reverses && i < n / 2; i += get_global_size(0)) {
    const item_t low = input_at(env, i), high = input_at(env, n - 1 - i);
    output_put(env, i, high);
    output_put(env, n - 1 - i, low);
  }
}
)CL"};

}  // namespace upsweep::detail::kernels
