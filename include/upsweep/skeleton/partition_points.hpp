// Finds where a sorted or partitioned range changes, in a few rounds of one work-group.
#pragma once

#include <upsweep/kernel/bisect.hpp>
#include <upsweep/kernel/partition_points.hpp>
#include <upsweep/skeleton/answer.hpp>
#include <upsweep/skeleton/layout.hpp>

namespace upsweep::detail::skeleton {

inline void run_partition_points(arguments& bound, std::uint64_t n, std::size_t points,
                                 const typed_hooks& hooks, answer& found) {
  kernel_call call(bound, found.queue_for(bound));
  call.prepare(hooks.types(), "partition_points", [&](program_text& program) {
    const tile_shape shape{fit_shape(call.work(), call.work().tuned.find, 1, 1).group_size};
    begin_program(program, call.work(), shape, hooks);
    program.include(kernels::bisect);
    program.include(kernels::partition_points);
    return shape;
  });
  found.take(call, [&](const cl_mem& words) {
    submission commands(call.queue());
    call.launch(commands, points, {words, n});
  });
}

/// The first position whose level is above 0 and, with two `points`, the first whose level is above
/// 1. The levels never fall.
template <class Levels>
void partition_points(const Levels& levels, std::uint64_t n, std::size_t points, answer& found) {
  if (n == 0) return;
  arguments bound;
  bound.range(levels, n, access::read);
  const auto define = [&](program_text& program) {
    define_reader<cl_uchar>(program, "input", levels);
  };
  run_partition_points(bound, n, points, define, found);
}

}  // namespace upsweep::detail::skeleton
