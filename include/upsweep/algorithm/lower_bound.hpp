// Finds the first place in a sorted range where a value could go.
#pragma once

#include <upsweep/algorithm/partition_point.hpp>
#include <upsweep/functional/order.hpp>
#include <upsweep/skeleton/map.hpp>

namespace upsweep {

/// The first element that does not come before `value`, or `last`.
template <device_iterator In, value_argument T, device_function Compare, ending... End>
auto lower_bound(const In& first, const In& last, const T& value, const Compare& compare,
                 const End&... end) {
  return upsweep::partition_point(first, last, detail::precedes(compare, _1, value), end...);
}

template <device_iterator In, value_argument T, ending... End>
auto lower_bound(const In& first, const In& last, const T& value, const End&... end) {
  return upsweep::lower_bound(first, last, value, less<>{}, end...);
}

/// Writes that element's index for each of a range of values, and returns the end of the output.
template <device_iterator In, device_iterator Values, device_output Out, device_function Compare>
Out lower_bound(const In& first, const In& last, const Values& values_first,
                const Values& values_last, const Out& out, const Compare& compare,
                queue_ref queue = {}) {
  const std::uint64_t m = detail::length_of(values_first, values_last);
  const auto results =
      detail::partition_points_of(first, last, values_first, detail::order_of(compare));
  detail::skeleton::map(results, m, out, queue);
  return detail::after(out, m);
}

template <device_iterator In, device_iterator Values, device_output Out>
Out lower_bound(const In& first, const In& last, const Values& values_first,
                const Values& values_last, const Out& out, queue_ref queue = {}) {
  return upsweep::lower_bound(first, last, values_first, values_last, out, less<>{}, queue);
}

UPSWEEP_RANGE_FORM(lower_bound)
UPSWEEP_USAGE(lower_bound, reads, "first, last, value[, compare]")

}  // namespace upsweep
