// The reduce skeleton's form for the positions of extrema.
#pragma once

#include <upsweep/kernel/extremum.hpp>
#include <upsweep/kernel/extremum_total.hpp>
#include <upsweep/skeleton/answer.hpp>
#include <upsweep/skeleton/folding.hpp>

namespace upsweep::detail::skeleton {

inline void run_extremum(arguments& bound, std::uint64_t n, std::size_t sides,
                         const device_type& (*element)(), const typed_hooks& hooks, answer& found) {
  const std::size_t unit = std::max<std::size_t>(8, element().alignment);
  const std::size_t bytes =
      (divide_up(sides * element().size, unit) + divide_up(sides * 8, unit)) * unit;
  const fold_traits best{element, bytes, true, false, true, false};
  kernel_call call(bound, found.queue_for(bound));
  const workspace& work = call.work();
  const tile_policy& policy = work.tuned.extremum;
  const tile_shape& shape = call.prepare(hooks.types(), "extremum", [&](program_text& program) {
    const tile_shape fitted = fit_reduction(call, policy, best, element().size);
    program.constant("SIDES", sides);
    begin_totals(program, work, fitted, hooks, best, false, &kernels::extremum_total);
    program.include(kernels::extremum);
    return fitted;
  });

  const spans split(divide_up(n, shape.elements()), work, policy);
  found.take(call, [&](const cl_mem& words) {
    launch_reduction(call, best, split.groups, {words, n, split.tiles_each * shape.elements()});
  });
}

/// The position of the first least element and, with two `Sides`, that of the last greatest.
template <std::size_t Sides, class In, class Order>
void extremum(const In& first, std::uint64_t n, const Order& order, answer& found) {
  using element = value_of<In>;
  if (n == 0) return;
  arguments bound;
  bound.range(first, n, access::read);
  order.bind(bound);
  const auto define = [&](program_text& program) {
    define_reader<element>(program, "input", first);
    define_hook<bool, element, element>(program, "precedes", order);
  };
  run_extremum(bound, n, Sides, type_of<element>, define, found);
}

}  // namespace upsweep::detail::skeleton
