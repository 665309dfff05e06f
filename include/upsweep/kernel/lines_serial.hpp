// A job under the CPU policy: chooses the walk that suits its lines.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file lines_serial{"lines_serial.hpp", __LINE__, R"CL(
INLINE void do_slab(const env_t* env, board_t board, const plan_t* plan, local room_t* room,
                    const job_t* job, ulong slab) {
  const seat_t alone = {0, 1, 1, true};
  const bool scans = SCANS && plan->writes;
  for (uint writes = scans && !is_cached(plan); writes <= scans; ++writes) {
    for (uint column = 0; writes && plan->spans > 1 && column < job->columns; ++column) {
      const partial_t before =
          look_back(env, board, plan, 0, alone, first_slot(plan, slab, job->column + column),
                    job->span, running_total(room->running[column]), true, true);
      room->running[column] = running_add(env, room->running[column], true, before);
    }
    const bool continues = writes && job->span > 0;
#if SCANS && HAS_VECTORS
    if (plan->width == 1 && plan->length >= CHUNK) {
      const ulong from = position_of(plan, slab, job->from, 0), to = from + job->to - job->from;
      if (writes) {
        scan_vector_rows(env, plan, room, job);
      } else {
        room->running[0] = running_add(env, room->running[0], true, span_total(env, plan, from, to));
      }
      continue;
    }
#endif
    if (plan->width < CHUNK) {
      walk_narrow(env, plan, room, job, slab, writes, continues);
    } else if (walk_wide(env, plan, room, job, slab, writes, continues)) {
      return;
    }
  }
  for (uint column = 0; !scans && column < job->columns; ++column) {
    finish_span(env, board, plan, 0, alone, job, slab, job->column + column,
                running_total(room->running[column]));
  }
}

INLINE void do_job(const env_t* env, board_t board, const plan_t* plan, local room_t* room,
                   job_t job) {
  const bool has_vector_rows = HAS_VECTORS && plan->width == 1;
#if !SCANS && HAS_VECTORS
  if (COMMUTATIVE && has_vector_rows && plan->spans == 1 && plan->length >= CHUNK &&
      plan->length <= 64 * CHUNK) {
    fold_vector_rows(env, plan, &job);
    return;
  }
#endif
  const bool takes_all_at_once = SCANS && has_vector_rows && plan->length >= CHUNK;
  if (!takes_all_at_once && plan->width < CHUNK && plan->spans == 1 &&
      plan->length * plan->width * STRANDS <= 2 * TILE) {
    walk_small_slabs(env, plan, room, &job);
    return;
  }
  for (uint slab = 0; slab < (takes_all_at_once ? 1 : job.slabs); ++slab) {
    do_slab(env, board, plan, room, &job, job.slab + slab);
  }
}
)CL"};

}  // namespace upsweep::detail::kernels
