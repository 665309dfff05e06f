// Takes each element's difference from the one before it.
#pragma once

#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/functional/trace.hpp>
#include <upsweep/iterator/facade.hpp>
#include <upsweep/iterator/routine.hpp>
#include <upsweep/kernel/routines.hpp>
#include <upsweep/skeleton/map.hpp>

namespace upsweep {

/// `out[0] = first[0]`, and `out[i] = op(first[i], first[i - 1])`. Returns the end of the output.
/// That may be the input, at the cost of a copy of it.
template <device_iterator In, device_output Out, device_function Op>
Out adjacent_difference(const In& first, const In& last, const Out& out, const Op& op,
                        queue_ref queue = {}) {
  const std::uint64_t n = detail::length_of(first, last);
  using element = detail::value_of<In>;
  using result =
      detail::either_for<detail::result_of<detail::traced<2, Op>, element, element>, element, Out>;
  const auto differences = detail::routine<detail::kernels::differences, result>(
      detail::side_range<In>{first, n},
      detail::hook_for<result, element, element>(detail::trace<2>(op)),
      detail::hook_for<result, element>(_1));
  detail::skeleton::map(differences, n, out, queue);
  return detail::after(out, n);
}

template <device_iterator In, device_output Out>
Out adjacent_difference(const In& first, const In& last, const Out& out, queue_ref queue = {}) {
  return upsweep::adjacent_difference(first, last, out, minus<>{}, queue);
}

UPSWEEP_RANGE_FORM(adjacent_difference)
UPSWEEP_USAGE(adjacent_difference, writes, "first, last, out[, op]")

}  // namespace upsweep
