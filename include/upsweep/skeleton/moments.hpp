// The reduce skeleton's form for the mean and variance.
#pragma once

#include <upsweep/kernel/moments.hpp>
#include <upsweep/kernel/moments_total.hpp>
#include <upsweep/skeleton/folding.hpp>
#include <upsweep/skeleton/samples.hpp>

namespace upsweep::detail::skeleton {

/// The type of the mean of `T`s.
template <class T>
using mean_t = std::conditional_t<std::is_integral_v<T>, double, sample_t<T>>;

inline void run_moments(arguments& bound, std::uint64_t n, std::uint64_t divisor,
                        std::size_t real_bytes, const typed_hooks& hooks, queue_ref queue) {
  const fold_traits total{
      type_of<cl_ulong>, sizeof(cl_ulong) + 4 * real_bytes, true, false, false, false};
  kernel_call call(bound, queue);
  const workspace& work = call.work();
  // As for extrema, a total is costly to merge, which calls for few groups with long tiles.
  const tile_policy& policy = work.tuned.extremum;
  const tile_shape& shape = call.prepare(hooks.types(), "moments", [&](program_text& program) {
    tile_shape fitted = fit_reduction(call, policy, total, real_bytes);
    // Totals in double leave fewer registers for the tile.
    if (!work.tuned.serial && real_bytes == 8) fitted.rows = divide_up(fitted.rows, 2);
    limit_item_elements(fitted, work, 32);
    keep_resident(program, work, fitted, policy.groups_per_unit);
    begin_totals(program, work, fitted, hooks, total, false, &kernels::moments_total);
    program.include(kernels::moments);
    return fitted;
  });

  const spans split(divide_up(n, shape.elements()), work, policy);
  launch_reduction(call, total, split.groups, {n, split.tiles_each * shape.elements(), divisor});
}

/// Writes a pair to `*out`: the mean of `n` elements, at least one, and the sum of their squared
/// distances from it over `divisor`.
template <class In, class Out>
void moments(const In& in, std::uint64_t n, std::uint64_t divisor, const Out& out,
             queue_ref queue) {
  using sample = sample_t<value_of<In>>;
  using real = mean_t<sample>;
  using result = std::pair<real, real>;
  static_assert(sizeof(stored_t<result, Out>) != 0);
  arguments bound;
  bound.range(in, n, access::read);
  bound.range(out, 1, access::result);
  const auto define = [&](program_text& program) {
    define_reader<sample>(program, "input", in);
    define_writer<result>(program, "output", out);
    name_lanes(program, "real", type_of<real>());
    program.alias("result_t", type_of<result>());
    program.constant("SPLITS", std::is_integral_v<sample> && sizeof(sample) == 8);
  };
  run_moments(bound, n, divisor, sizeof(real), define, queue);
}

}  // namespace upsweep::detail::skeleton
