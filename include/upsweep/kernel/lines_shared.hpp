// Lines under the GPU policy. A group reads a tile in memory's own order into local memory. There
// its items take whole lines, or parts of them, however they lie.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file lines_shared{"lines_shared.hpp", __LINE__, R"CL(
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

INLINE ulong position_in(const plan_t* plan, tile_t tile, uint at) {
  return tile.origin + RUN_OF(tile, at) * plan->width + PLACE_IN_RUN(tile, at);
}

INLINE bool holds(tile_t tile, uint at) {
  return RUN_OF(tile, at) < tile.runs && PLACE_IN_RUN(tile, at) < tile.run;
}

// A chunk that the tile does not hold whole gives way to one that it does, so no load is skipped.
INLINE uint chunk_in(tile_t tile, uint row) {
  const uint at = CHUNK_OF(row) * CHUNK;
  return (min(RUN_OF(tile, at), tile.runs - 1) << tile.shift) +
         min(PLACE_IN_RUN(tile, at), (tile.run / CHUNK - 1) * CHUNK);
}

INLINE bool has_aligned_runs(const plan_t* plan, tile_t tile) {
  return tile.runs == 1 || plan->width % CHUNK == 0;
}

INLINE void load_rows(const env_t* env, const plan_t* plan, local room_t* room, tile_t tile,
                      uint first, const uint count, int mode) {
  CHUNK_UNION(input_t, CELL_WORD) chunks[ROWS];
  FOR_ROWS(row) if (row < count) {
    input_chunk(env, position_in(plan, tile, chunk_in(tile, first + row)), mode, chunks[row].at);
  }
  FOR_ROWS(row) if (row < count) {
    FOR_WORDS(w, input_t, CELL_WORD) WORD(chunk_in(tile, first + row), w) = chunks[row].words[w];
  }
}

INLINE void load_chunks(const env_t* env, const plan_t* plan, local room_t* room, tile_t tile) {
  if (!VIEWS_ARE_DENSE) {
    const uint count = (ROWS + 1) / 2;  // these loads take more code and registers
    _Pragma("nounroll") for (uint first = 0; first < ROWS; first += count) {
      load_rows(env, plan, room, tile, first, count, UNALIGNED);
    }
  } else if (has_aligned_runs(plan, tile) && input_aligned(env, tile.origin)) {
    load_rows(env, plan, room, tile, 0, ROWS, ALIGNED);
  } else {
    load_rows(env, plan, room, tile, 0, ROWS, UNALIGNED);
  }
  _Pragma("unroll 2") for (uint row = 0; SEGMENTED && row < ROWS; ++row) {
    const uint at = chunk_in(tile, row);
    uchar heads[CHUNK];
    load_key_heads(env, plan, position_in(plan, tile, at), heads);
    FOR_CHUNK(j) HEAD(at + j) = heads[j];
  }
}

INLINE void load_tile(const env_t* env, const plan_t* plan, local room_t* room, tile_t tile) {
  if (tile.run >= CHUNK) load_chunks(env, plan, room, tile);
  const uint left = tile.run % CHUNK;
  _Pragma("nounroll") for (uint k = ITEM; k < tile.runs * left; k += GROUP_SIZE) {
    const uint at = (k / left << tile.shift) + tile.run - 1 - k % left;
    VALUE(at) = input_at(env, position_in(plan, tile, at));
    if (SEGMENTED) HEAD(at) = head_at(env, plan, position_in(plan, tile, at));
  }
  // Memory keeps busy while groups work on their tiles if each asks for one that is loaded soon.
  _Pragma("nounroll") for (uint at = ITEM * PREFETCH_STEP; PTX && plan->ahead > 0 && at < TILE;
                           at += GROUP_SIZE * PREFETCH_STEP) {
    const ulong later = position_in(plan, tile, at) + plan->ahead;
    if (holds(tile, at) && later < plan->elements) input_prefetch(env, later);
  }
}

INLINE partial_t total_at(const plan_t* plan, local room_t* room, uint at, uint place) {
  return total_of(VALUE(at), SEGMENTED && HEAD(at), place);
}

// The total of `count` cells, `step` apart.
INLINE partial_t fold_cells(const env_t* env, const plan_t* plan, local room_t* room, uint at,
                            uint step, uint count) {
  partial_t total = total_at(plan, room, at, 0);
  _Pragma("unroll 8") for (uint k = 1; k < count; ++k) {
    total = join(env, total, total_at(plan, room, at += step, k));
  }
  return total;
}

#if SCANS
// Replaces them by their results. They start a line, unless there is a total `before`.
INLINE void scan_cells(const env_t* env, const plan_t* plan, local room_t* room, uint at,
                       uint step, uint count, bool has_before, partial_t before) {
  partial_t own = total_at(plan, room, at, 0);
  partial_t through = has_before ? join(env, before, own) : own;
  VALUE(at) = scanned(env, !has_before || HAS_HEAD(own), before, through);
  _Pragma("unroll 4") for (uint k = 1; k < count; ++k) {
    const partial_t next = total_at(plan, room, at += step, k), previous = through;
    // Small values, added one by one to a large total, would be rounded away.
    if (!EXACT) own = join(env, own, next);
    through = EXACT ? join(env, through, next) : has_before ? join(env, before, own) : own;
    VALUE(at) = scanned(env, HAS_HEAD(next), previous, through);
  }
}

// Neighbours take neighbouring elements, which fills lines better than chunks stored piecemeal.
INLINE void store_singly(const env_t* env, const plan_t* plan, local room_t* room, tile_t tile,
                         const uint count) {
  _Pragma("nounroll") for (uint first = ITEM; first < TILE; first += count * GROUP_SIZE) {
    UNROLL for (uint k = 0; k < count; ++k) {
      const uint at = first + k * GROUP_SIZE;
      if (holds(tile, at)) output_put(env, position_in(plan, tile, at), VALUE(at));
    }
  }
}

INLINE void store_tile(const env_t* env, const plan_t* plan, local room_t* room, tile_t tile) {
  if (tile.run % CHUNK == 0 && has_aligned_runs(plan, tile) && output_aligned(env, tile.origin)) {
    _Pragma("unroll 2") for (uint row = 0; row < ROWS; ++row) {
      const uint at = CHUNK_OF(row) * CHUNK;
      CHUNK_UNION(acc_t, CELL_WORD) chunk;
      FOR_WORDS(w, acc_t, CELL_WORD) chunk.words[w] = WORD(at, w);
      if (holds(tile, at)) output_put_chunk(env, position_in(plan, tile, at), ALIGNED, chunk.at);
    }
  } else if (VIEWS_ARE_DENSE) {
    store_singly(env, plan, room, tile, 8);
  } else {
    store_singly(env, plan, room, tile, 1);
  }
}
#endif

// For a tile with more lines than there are items. Its lines are whole.
INLINE void take_short_lines(const env_t* env, const plan_t* plan, local room_t* room,
                             const job_t* job, uint rows) {
  const uint step = plan->tile_columns;
  for (uint line = ITEM; line < job->slabs * job->columns; line += GROUP_SIZE) {
    const uint slab = line * plan->column_reciprocal >> 32, at = line + slab * (rows - 1) * step;
#if SCANS
    scan_cells(env, plan, room, at, step, rows, false, total_at(plan, room, at, 0));
#else
    put_result(env, job->slab * plan->width + job->column + line,
               fold_cells(env, plan, room, at, step, rows).value);
#endif
  }
}

INLINE void do_job(const env_t* env, board_t board, const plan_t* plan, local room_t* room,
                   job_t job) {
  const uint step = plan->tile_columns;
  const bool has_short_lines = plan->tile_slabs * step > GROUP_SIZE;
  const uint run = ITEM * plan->column_reciprocal >> 32, column = ITEM - run * step;
  const uint slab = run * plan->part_reciprocal >> 32, part = run - slab * plan->parts;
  const seat_t seat = {part, plan->parts, step,
                       !has_short_lines && slab < job.slabs && column < job.columns};
  const uint first_row = part * plan->part_rows;

  running_t running = {0};
  bool has_running = false;
  for (ulong row = job.from; row < job.to; row += plan->tile_rows) {
    const tile_t tile = tile_of(plan, &job, row);
    sync_group();
    load_tile(env, plan, room, tile);
    sync_group();

    const uint at = (slab * tile.rows + first_row) * step + column;
    const uint count = seat.is_used ? min(sub_sat(tile.rows, first_row), plan->part_rows) : 0;
    partial_t mine = {0}, before;
    if (has_short_lines) take_short_lines(env, plan, room, &job, tile.rows);
    if (count > 0) mine = moved(fold_cells(env, plan, room, at, step, count), row + first_row);
    const uint takers = ((tile.rows - 1) * plan->rows_reciprocal >> 32) + 1;
    const partial_t total = scan_parts(env, room->totals, seat, mine, takers, &before);
#if SCANS
    const bool looks = plan->writes && row == job.from;
    const partial_t earlier =
        look_back(env, board, plan, room->totals, seat,
                  first_slot(plan, job.slab, job.column + column), job.span, total, looks, true);
    if (looks && job.span > 0) {
      running = running_add(env, running, true, earlier);
      has_running = true;
    }
    if (count > 0 && plan->writes) {
      const partial_t so_far = running_total(running);
      if (has_running) before = part > 0 ? join(env, so_far, before) : so_far;
      scan_cells(env, plan, room, at, step, count, has_running || part > 0, before);
    }
    sync_group();
    if (plan->writes) store_tile(env, plan, room, tile);
#endif
    if (seat.is_used) running = running_add(env, running, !has_running, total);
    has_running = true;
  }
  finish_span(env, board, plan, room->totals, seat, &job, job.slab + slab, job.column + column,
              running_total(running));
}
)CL"};

}  // namespace upsweep::detail::kernels
