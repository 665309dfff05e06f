// A group's stable merge sort of one tile, under the GPU policy. Each work-item sorts ROWS
// neighbours in registers, and then runs are merged in local memory, in pairs, until one is left.
//
// In a tile of several segments, a merge takes in only the segment that lies across its middle.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file tile_sort_shared{"tile_sort_shared.hpp", __LINE__, R"CL(
typedef struct {
  item_t items[TILE + ROWS + 2];  // a work-item reads on when it has run out
#if HAS_SEGMENTS
  uint heads[GROUP_SIZE];         // one bit for each row
  ushort around[GROUP_SIZE][2];   // the segment in which each work-item's rows start
#endif
  ushort cuts[GROUP_SIZE];
  uint is_garbled;
} tile_t;

INLINE void load_tile(const env_t* env, local tile_t* tile, store_t store, load_t load) {
  item_t held[ROWS] = {0};
  const ulong first = load.first + ITEM, second = load.second - load.first_count + ITEM;
  WITH_STORE(store, FOR_ROWS(row) {
    if (HAS_ROW(row, load.first_count)) {
      held[row] = GET(first + row * GROUP_SIZE);
    } else if (HAS_ROW(row, load.count)) {
      held[row] = GET(second + row * GROUP_SIZE);
    }
  })
  FOR_ROWS(row) (tile->items + ITEM)[row * GROUP_SIZE] = held[row];
}

INLINE void store_tile(const env_t* env, local tile_t* tile, store_t store, ulong first,
                       uint count) {
  WITH_STORE(store, FOR_ROWS(row) if (HAS_ROW(row, count)) {
    PUT(first + ITEM + row * GROUP_SIZE, (tile->items + ITEM)[row * GROUP_SIZE])
  })
}

// Each work-item makes the part of the merge that falls into its own rows. If the order contradicts
// itself, one work-item may not stop where the next starts, and the tile is then garbled.
INLINE void merge_rows(const env_t* env, local tile_t* tile, uint from, uint middle, uint to) {
  const uint first = max(ITEM * ROWS, from), end = min((ITEM + 1) * ROWS, to);
  const bool takes_part = first < end && from < middle && middle < to;
  const tile_cut_t size = {middle - from, to - middle};
  item_t merged[ROWS];
  uint stop = 0;
  if (takes_part) {
    const tile_cut_t cut = tile_cut(env, tile->items + from, size, first - from);
    const walked_t walked = walk(env, tile->items, from, size, cut, true, merged);
    // In a segment, the first work-item takes more steps than it has rows for.
    stop = HAS_SEGMENTS ? cut.first + popcount(walked.bits & ((1u << (end - first)) - 1))
                        : walked.first;
    if (KEY_BITS == 0) tile->cuts[ITEM] = cut.first;
  }
  sync_group();
  if (takes_part) {
    if (KEY_BITS == 0 && end != to && stop != tile->cuts[ITEM + 1]) atomic_or(&tile->is_garbled, 1);
    if (end - first == ROWS) {
      FOR_ROWS(row) (tile->items + first)[row] = merged[row];
    } else {
      FOR_ROWS(row) if (row < end - first) (tile->items + first)[row] = merged[row];
    }
  }
  sync_group();
}

INLINE void sort_rows(const env_t* env, local tile_t* tile, uint count) {
  if (ITEM * ROWS >= count) return;
  uint joined = (1u << min(count - ITEM * ROWS - 1, (uint)ROWS)) - 1;
#if HAS_SEGMENTS
  joined &= ~(tile->heads[ITEM] >> 1);
#endif
  item_t held[ROWS];
  FOR_ROWS(row) held[row] = (tile->items + ITEM * ROWS)[row];
  if (!HAS_SEGMENTS && joined == (1u << ROWS) - 1) {
    SORT_HELD(held, ROWS, ~0u)
  } else {
    SORT_HELD(held, ROWS, joined)
  }
  FOR_ROWS(row) (tile->items + ITEM * ROWS)[row] = held[row];
}

#if HAS_SEGMENTS
// Finishes a short segment that lies across the start of this work-item's rows. The merges then
// have nothing to do in a tile of tiny segments.
INLINE void insert_across(const env_t* env, local tile_t* tile, uint count) {
  const uint middle = ITEM * ROWS;
  if (ITEM == 0 || middle >= count) return;
  const uint before = tile->heads[ITEM - 1], own = tile->heads[ITEM];
  const uint from = middle - ROWS + 31 - clz(before), to = middle + popcount((own & -own) - 1);
  if (before == 0 || own == 0 || to - from > ROWS) return;
  tile->around[ITEM][1] = 0;
  for (uint next = middle; next < to; ++next) {
    const item_t item = tile->items[next];
    uint place = next;
    for (; place > from && precedes(env, item, tile->items[place - 1]); --place) {
      tile->items[place] = tile->items[place - 1];
    }
    tile->items[place] = item;
  }
}
#endif

// Sorts the first `count` items of the tile.
INLINE void sort_loaded(const env_t* env, local tile_t* tile, uint count) {
  sort_rows(env, tile, count);
  sync_group();
#if HAS_SEGMENTS
  insert_across(env, tile, count);
  sync_group();
#endif
  _Pragma("unroll 1") for (uint width = 1; width * ROWS < count; width *= 2) {
    const uint lead = ITEM & -(2 * width), middle = (lead + width) * ROWS;
    uint from = lead * ROWS, to = min(middle + width * ROWS, count);
#if HAS_SEGMENTS
    from = max(from, (uint)tile->around[lead + width][0]);
    to = min(to, (uint)tile->around[lead + width][1]);
#endif
    merge_rows(env, tile, from, middle, to);
  }
}

#if HAS_SEGMENTS
INLINE void mark_segment(local tile_t* tile, uint from, uint to) {
  if (from > to) atomic_or(&tile->is_garbled, 1);  // segments overlap
  if (from >= to) return;
  atomic_or(&tile->heads[from / ROWS], 1u << from % ROWS);
  for (uint item = from / ROWS + 1; item * ROWS < to; ++item) {
    tile->around[item][0] = from;
    tile->around[item][1] = to;
  }
}

// If nearly all segments are empty, it is quicker to look for one at each place.
INLINE void mark_segments(const env_t* env, local tile_t* tile, ulong first, uint count, ulong from,
                          ulong to, bool is_checked) {
  const bool searches = is_checked && to - from > 32 * TILE;
  for (ulong k = ITEM; k < (searches ? count : to - from); k += GROUP_SIZE) {
    const ulong s = searches ? segment_from(env, from + 1, to, first + k + 1) - 1 : from + k;
    const uint start = offset_in(env, s, first, count);
    if (!searches || start == k) mark_segment(tile, start, offset_in(env, s + 1, first, count));
  }
}
#endif

// Items that a garbled tile has lost are still in the store.
INLINE void finish_tile(const env_t* env, local tile_t* tile, store_t from, load_t load, store_t to,
                        ulong first) {
  if ((KEY_BITS == 0 || HAS_SEGMENTS) && tile->is_garbled) load_tile(env, tile, from, load);
  store_tile(env, tile, to, first, load.count);
}

// Sorts each of `segments` within a tile, or the whole tile if there are none. `is_checked` tells
// that their offsets are known not to fall.
INLINE void sort_tile(const env_t* env, local tile_t* tile, store_t from, store_t to, ulong first,
                      uint count, ulong segment, ulong segments, bool is_checked) {
  sync_group();  // for the last tile. At its end, this would crash PoCL 5's compiler
  load_tile(env, tile, from, load_of(first, count));
  if (ITEM == 0) tile->is_garbled = 0;
#if HAS_SEGMENTS
  tile->heads[ITEM] = 0;
  tile->around[ITEM][0] = 0;
  tile->around[ITEM][1] = segments == 0 ? count : 0;
  sync_group();
  mark_segments(env, tile, first, count, segment, segment + segments, is_checked);
#endif
  sync_group();
  sort_loaded(env, tile, count);
  finish_tile(env, tile, from, load_of(first, count), to, first);
}

INLINE void merge_tile(const env_t* env, local tile_t* tile, store_t from, load_t load, store_t to,
                       ulong first) {
  sync_group();
  load_tile(env, tile, from, load);
  if (ITEM == 0) tile->is_garbled = 0;
  sync_group();
  merge_rows(env, tile, 0, load.first_count, load.count);
  finish_tile(env, tile, from, load, to, first);
}
)CL"};

}  // namespace upsweep::detail::kernels
