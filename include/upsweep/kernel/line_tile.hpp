// Moves a tile of lines between memory and a group's local memory, in memory's own order.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file line_tile{"line_tile.hpp", __LINE__, R"CL(
typedef struct {
  __attribute__((aligned(16))) input_t values[TILE];
  uchar heads[SEGMENTED ? TILE : 1];
  partial_t totals[2 * GROUP_SIZE];
  exchange_t exchange;
} room_t;

// Moves the 16-byte words within each 128, so that lines do not all start in the same banks.
INLINE uint swizzled(const plan_t* plan, uint byte) {
  return byte ^ (byte >> plan->swizzle_shift & plan->swizzle_mask);
}
#define VALUE_BYTES ((uint)sizeof(input_t))
#define PREFETCH_STEP max(128 / VALUE_BYTES, 1u)
#define IN_ROOM(T, byte) (*(local T*)((local uchar*)room->values + swizzled(plan, byte)))
#define VALUE(at) IN_ROOM(input_t, (at) * VALUE_BYTES)
#define HEAD(at) room->heads[swizzled(plan, (at) * VALUE_BYTES) / VALUE_BYTES]
#define WORD(at, w) IN_ROOM(CELL_WORD, (at) * VALUE_BYTES + (w) * (uint)sizeof(CELL_WORD))

// In memory, a tile is `runs` of `run` elements, a row apart. In the room, they are 2^shift apart.
typedef struct {
  ulong origin;
  uint rows, runs, run, shift;
} tile_t;

INLINE tile_t tile_of(const plan_t* plan, const job_t* job, ulong row) {
  const uint rows = min(job->to - row, (ulong)plan->tile_rows);
  const bool is_whole = plan->strips == 1;
  return (tile_t){position_of(plan, job->slab, row, job->column), rows, is_whole ? 1 : rows,
                  is_whole ? job->slabs * rows * job->columns : job->columns,
                  31 - clz(is_whole ? (uint)TILE : plan->tile_columns)};
}

#define RUN_OF(tile, at) ((at) >> (tile).shift)
#define PLACE_IN_RUN(tile, at) ((at) & ((1u << (tile).shift) - 1))

// An item's cells are `own + shared`, where only the bits of `own` differ between items. So little
// is left to work out for each.
typedef struct {
  ulong position;
  int runs_left, places_left;
} reach_t;

// For `count` cells at a time.
INLINE reach_t reach_of(const plan_t* plan, tile_t tile, uint own, uint count) {
  return (reach_t){tile.origin + RUN_OF(tile, own) * plan->width + PLACE_IN_RUN(tile, own),
                   tile.runs - RUN_OF(tile, own), tile.run - PLACE_IN_RUN(tile, own) - (count - 1)};
}
#define HOLDS(shared) \
  ((int)RUN_OF(tile, shared) < reach.runs_left & (int)PLACE_IN_RUN(tile, shared) < reach.places_left)
#define POSITION(shared) \
  (reach.position + (RUN_OF(tile, shared) * plan->width + PLACE_IN_RUN(tile, shared)))
#define ROW_START(row) ((row) * GROUP_SIZE * CHUNK)

INLINE bool has_aligned_runs(const plan_t* plan, tile_t tile) {
  return tile.runs == 1 || plan->width % CHUNK == 0;
}

// Keeps up to `most` rows in flight. A chunk that the tile lacks gives way to its first one, since
// loads that may be skipped wait for each other.
INLINE void load_rows(const env_t* env, const plan_t* plan, local room_t* room, tile_t tile,
                      const uint most, int mode) {
  const reach_t reach = reach_of(plan, tile, ITEM * CHUNK, CHUNK);
  ROLLED for (uint first = 0; first < ROWS; first += most) {
    CHUNK_UNION(input_t, CELL_WORD) chunks[ROWS];
    FOR_ROWS(row) if (row < most) {
      const uint start = ROW_START(first + row);
      input_chunk(env, HOLDS(start) ? POSITION(start) : tile.origin, mode, chunks[row].at);
    }
    FOR_ROWS(row) if (row < most && HOLDS(ROW_START(first + row))) {
      FOR_WORDS(w, input_t, CELL_WORD) WORD(CHUNK_OF(first + row) * CHUNK, w) = chunks[row].words[w];
    }
  }
}

INLINE void load_chunks(const env_t* env, const plan_t* plan, local room_t* room, tile_t tile) {
  if (!VIEWS_ARE_DENSE) {
    load_rows(env, plan, room, tile, 4, UNALIGNED);
  } else if (has_aligned_runs(plan, tile) && input_aligned(env, tile.origin)) {
    load_rows(env, plan, room, tile, ROWS, ALIGNED);
  } else {
    load_rows(env, plan, room, tile, 8, UNALIGNED);
  }
  const reach_t reach = reach_of(plan, tile, ITEM * CHUNK, CHUNK);
  ROLLED for (uint row = 0; SEGMENTED && row < ROWS; ++row) {
    if (!HOLDS(ROW_START(row))) continue;
    uchar heads[CHUNK];
    load_key_heads(env, plan, POSITION(ROW_START(row)), heads);
    FOR_CHUNK(j) HEAD(CHUNK_OF(row) * CHUNK + j) = heads[j];
  }
}

INLINE void load_tile(const env_t* env, const plan_t* plan, local room_t* room, tile_t tile) {
  if (tile.run >= CHUNK) load_chunks(env, plan, room, tile);
  const uint left = tile.run % CHUNK;
  ROLLED for (uint k = ITEM; left > 0 && k / CHUNK < tile.runs; k += GROUP_SIZE) {
    const uint at = (k / CHUNK << tile.shift) + tile.run - left + k % CHUNK;
    if (k % CHUNK >= left) continue;
    const ulong i = reach_of(plan, tile, at, 1).position;
    VALUE(at) = input_at(env, i);
    if (SEGMENTED) HEAD(at) = head_at(env, plan, i);
  }
  // Memory keeps busy while groups work on their tiles if each asks for one that is loaded soon.
  ROLLED for (uint at = ITEM * PREFETCH_STEP; PTX && plan->ahead > 0 && at < TILE;
              at += GROUP_SIZE * PREFETCH_STEP) {
    const reach_t reach = reach_of(plan, tile, at, 1);
    const ulong later = reach.position + plan->ahead;
    if (HOLDS(0) && later < plan->elements) input_prefetch(env, later);
  }
}

#if SCANS
// Neighbours take neighbouring elements, which fills lines better than chunks stored piecemeal.
INLINE void store_singly(const env_t* env, const plan_t* plan, local room_t* room, tile_t tile,
                         const uint count) {
  const reach_t reach = reach_of(plan, tile, ITEM, 1);
  ROLLED for (uint first = 0; first < TILE; first += count * GROUP_SIZE) {
    UNROLL for (uint k = 0; k < count; ++k) {
      const uint start = first + k * GROUP_SIZE;
      if (HOLDS(start)) output_put(env, POSITION(start), VALUE(start + ITEM));
    }
  }
}

INLINE void store_tile(const env_t* env, const plan_t* plan, local room_t* room, tile_t tile) {
  if (tile.run % CHUNK == 0 && has_aligned_runs(plan, tile) && output_aligned(env, tile.origin)) {
    const reach_t reach = reach_of(plan, tile, ITEM * CHUNK, CHUNK);
    _Pragma("unroll 2") for (uint row = 0; row < ROWS; ++row) {
      CHUNK_UNION(acc_t, CELL_WORD) chunk;
      FOR_WORDS(w, acc_t, CELL_WORD) chunk.words[w] = WORD(CHUNK_OF(row) * CHUNK, w);
      if (HOLDS(ROW_START(row))) output_put_chunk(env, POSITION(ROW_START(row)), ALIGNED, chunk.at);
    }
  } else if (VIEWS_ARE_DENSE) {
    store_singly(env, plan, room, tile, 8);
  } else {
    store_singly(env, plan, room, tile, 1);
  }
}
#endif
)CL"};

}  // namespace upsweep::detail::kernels
