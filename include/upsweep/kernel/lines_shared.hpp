// A job under the GPU policy. Once a tile is in local memory, items take whole lines or parts of
// them, however they lie.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file lines_shared{"lines_shared.hpp", __LINE__, R"CL(
// Walks count in bytes, and few tiles are swizzled, since every instruction here shows.
#define WALKED(byte) (swizzles ? swizzled(plan, byte) : (byte))
#define WALKED_VALUE(byte) (*(local input_t*)((local uchar*)room->values + WALKED(byte)))
#define WALKED_TOTAL(byte, place) \
  total_of(WALKED_VALUE(byte), SEGMENTED && room->heads[WALKED(byte) / VALUE_BYTES], place)
#define EITHER_WAY(WALK) (plan->swizzle_mask != 0 ? WALK(true) : WALK(false))

// The total of `count` cells, `step` apart.
INLINE partial_t fold_cells(const env_t* env, const plan_t* plan, local room_t* room,
                            const bool swizzles, uint at, uint step, uint count) {
  uint byte = at * VALUE_BYTES;
  partial_t total = WALKED_TOTAL(byte, 0);
  _Pragma("unroll 4") for (uint k = 1; k < count; ++k) {
    byte += step * VALUE_BYTES;
    total = join(env, total, WALKED_TOTAL(byte, k));
  }
  return total;
}

#if SCANS
// Replaces them by their results. They start a line, unless there is a total `before`.
INLINE void scan_cells(const env_t* env, const plan_t* plan, local room_t* room,
                       const bool swizzles, uint at, uint step, uint count, bool has_before,
                       partial_t before) {
  uint byte = at * VALUE_BYTES;
  partial_t own = WALKED_TOTAL(byte, 0);
  partial_t through = has_before ? join(env, before, own) : own;
  WALKED_VALUE(byte) = scanned(env, !has_before || HAS_HEAD(own), before, through);
  _Pragma("unroll 4") for (uint k = 1; k < count; ++k) {
    byte += step * VALUE_BYTES;
    const partial_t next = WALKED_TOTAL(byte, k), previous = through;
    // Small values, added one by one to a large total, would be rounded away.
    if (!EXACT) own = join(env, own, next);
    through = EXACT ? join(env, through, next) : has_before ? join(env, before, own) : own;
    WALKED_VALUE(byte) = scanned(env, HAS_HEAD(next), previous, through);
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
    scan_cells(env, plan, room, true, at, step, rows, false, (partial_t){0});
#else
    put_result(env, job->slab * plan->width + job->column + line,
               fold_cells(env, plan, room, true, at, step, rows).value);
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
#define FOLD_OWN(swizzles) fold_cells(env, plan, room, swizzles, at, step, count)
    if (count > 0) mine = moved(EITHER_WAY(FOLD_OWN), row + first_row);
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
#define SCAN_OWN(swizzles) \
  scan_cells(env, plan, room, swizzles, at, step, count, has_running || part > 0, before)
      EITHER_WAY(SCAN_OWN);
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
