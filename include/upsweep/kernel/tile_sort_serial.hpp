// The stable merge sort of one tile, under the CPU policy. Whatever the order answers, each item is
// moved exactly once in each merge.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file tile_sort_serial{"tile_sort_serial.hpp", __LINE__, R"CL(
#define RUN 8  // the items that are sorted in registers

typedef struct { item_t items[2][TILE + RUN]; } tile_t;

INLINE void load_tile(const env_t* env, local item_t* items, store_t store, load_t load) {
  WITH_STORE(store,
    for (ulong i = 0; i < load.first_count; ++i) items[i] = GET(load.first + i);
    items += load.first_count;
    for (ulong i = 0; i < load.count - load.first_count; ++i) items[i] = GET(load.second + i);
  )
}

INLINE void store_tile(const env_t* env, local item_t* items, store_t store, ulong first,
                       ulong count) {
  WITH_STORE(store, for (ulong i = 0; i < count; ++i) { PUT(first + i, items[i]) })
}

typedef struct { long a, b, out; } end_t;

INLINE void take_first(const env_t* env, local const item_t* from, local item_t* to, end_t* at) {
  const item_t a = from[at->a], b = from[at->b];
  const bool takes_b = precedes(env, b, a);
  to[at->out++] = takes_b ? b : a;
  at->a += !takes_b;
  at->b += takes_b;
}

INLINE void take_last(const env_t* env, local const item_t* from, local item_t* to, end_t* at) {
  const item_t a = from[at->a], b = from[at->b];
  const bool takes_a = precedes(env, b, a);
  to[at->out--] = takes_a ? a : b;
  at->a -= takes_a;
  at->b -= !takes_a;
}

// A step waits for the one before it, so the merge goes from both ends at once.
INLINE void merge_runs(const env_t* env, local const item_t* from, local item_t* to, long middle,
                       long count) {
  end_t front = {0, middle, 0}, back = {middle - 1, count - 1, count - 1};
  if (middle < count && middle > 0 && precedes(env, from[middle], from[middle - 1])) {
    for (long steps; (steps = min(back.a - front.a, back.b - front.b) + 1) > 0;) {
      const end_t front_before = front, back_before = back;
      for (long step = 0; step < steps; ++step) {
        take_first(env, from, to, &front);
        take_last(env, from, to, &back);
      }
      if (front.a <= back.a + 1 && front.b <= back.b + 1) continue;
      // Both ends took one item, which only a contradictory order makes them do.
      front = front_before;
      back = back_before;
      break;
    }
  }
  while (front.a <= back.a) to[front.out++] = from[front.a++];
  while (front.b <= back.b) to[front.out++] = from[front.b++];
}

// Returns which of the two arrays holds the result.
INLINE local item_t* sort_loaded(const env_t* env, local item_t* items, local item_t* other,
                                 long count) {
  for (long first = 0; first + 1 < count; first += RUN) {
    item_t held[RUN];
    const long length = min(count - first, (long)RUN);
    UNROLL for (long j = 0; j < RUN; ++j) held[j] = items[first + min(j, length - 1)];
    const uint joined = (1u << (length - 1)) - 1;
    SORT_HELD(held, RUN, joined)
    UNROLL for (long j = 0; j < RUN; ++j) items[first + j] = held[j];
  }
  for (long width = RUN; width < count; width *= 2) {
    for (long first = 0; first < count; first += 2 * width) {
      merge_runs(env, items + first, other + first, min(width, count - first),
                 min(2 * width, count - first));
    }
    local item_t* const merged = other;
    other = items;
    items = merged;
  }
  return items;
}

// Sorts each of `segments` within a tile, or the whole tile if there are none. `is_checked` tells
// that their offsets are known not to fall.
INLINE void sort_tile(const env_t* env, local tile_t* tile, store_t from, store_t to, ulong first,
                      uint count, ulong segment, ulong segments, bool is_checked) {
  for (ulong s = 0; s < max(segments, 1UL); ++s) {
    uint start = 0, end = count;
#if HAS_SEGMENTS
    if (segments != 0) start = offset_in(env, segment + s, first, count);
    if (segments != 0) end = max(start, offset_in(env, segment + s + 1, first, count));
#endif
    load_tile(env, tile->items[0], from, load_of(first + start, end - start));
    store_tile(env, sort_loaded(env, tile->items[0], tile->items[1], end - start), to,
               first + start, end - start);
  }
}

INLINE void merge_tile(const env_t* env, local tile_t* tile, store_t from, load_t load, store_t to,
                       ulong first) {
  load_tile(env, tile->items[0], from, load);
  merge_runs(env, tile->items[0], tile->items[1], load.first_count, load.count);
  store_tile(env, tile->items[1], to, first, load.count);
}
)CL"};

}  // namespace upsweep::detail::kernels
