// Calls a function once for each element, for its effects.
#pragma once

#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/functional/operators.hpp>
#include <upsweep/iterator/discard_iterator.hpp>
#include <upsweep/iterator/transform_iterator.hpp>
#include <upsweep/skeleton/map.hpp>

namespace upsweep {

/// Calls `function` exactly once for each element, in any order. A closure can write to the
/// vectors that it captures, and a placeholder expression can assign to the element:
///
///     for_each(x, _1 *= 2);
template <device_iterator In, device_function Function>
Function for_each(const In& first, const In& last, const Function& function, queue_ref queue = {}) {
  const std::uint64_t n = detail::length_of(first, last);
  const auto effect = detail::trace<1>(function);
  const auto visited =
      detail::applying(detail::make_node(detail::comma_op{}, effect, detail::argument<0>{}), first);
  if constexpr (decltype(effect)::assigns) {
    static_assert(device_output<In>, "upsweep: for_each assigns to a range that cannot be written");
    detail::skeleton::map(visited, n, first, queue);
  } else {
    detail::skeleton::map(visited, n, discard_iterator(), queue);
  }
  return function;
}

UPSWEEP_RANGE_FORM(for_each)
UPSWEEP_USAGE(for_each, reads, "first, last, function")

}  // namespace upsweep
