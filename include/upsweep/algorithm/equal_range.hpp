// Finds the elements of a sorted range that are equivalent to a value.
#pragma once

#include <upsweep/algorithm/partition_point.hpp>
#include <upsweep/functional/members.hpp>
#include <upsweep/functional/order.hpp>
#include <upsweep/skeleton/map.hpp>

namespace upsweep {
namespace detail {

template <class In, class T, class Compare>
void find_equal_range(const In& first, std::uint64_t n, const T& value, const Compare& compare,
                      skeleton::answer& bounds) {
  const auto level = upsweep::select(detail::precedes(compare, _1, value), 0,
                                     1 + detail::precedes(compare, value, _1));
  skeleton::partition_points(detail::applying(level, first), n, 2, bounds);
}

}  // namespace detail

/// `lower_bound` and `upper_bound`, in one launch.
template <device_iterator In, value_argument T, device_function Compare, ending... End>
auto equal_range(const In& first, const In& last, const T& value, const Compare& compare,
                 const End&... end) {
  const std::uint64_t n = detail::length_of(first, last);
  detail::reply reply(n, end...);
  detail::find_equal_range(first, n, value, compare, reply);
  return reply.positions(first);
}

template <device_iterator In, value_argument T, ending... End>
auto equal_range(const In& first, const In& last, const T& value, const End&... end) {
  return upsweep::equal_range(first, last, value, less<>{}, end...);
}

/// Writes the pair of their indices for each of a range of values, and returns the end of the
/// output.
template <device_iterator In, device_iterator Values, device_output Out, device_function Compare>
Out equal_range(const In& first, const In& last, const Values& values_first,
                const Values& values_last, const Out& out, const Compare& compare,
                queue_ref queue = {}) {
  const std::uint64_t m = detail::length_of(values_first, values_last);
  const auto results = detail::applying(
      upsweep::make_pair(_1, _2),
      detail::partition_points_of(first, last, values_first, detail::order_of(compare)),
      detail::partition_points_of(first, last, values_first, !detail::precedes(compare, _2, _1)));
  detail::skeleton::map(results, m, out, queue);
  return detail::after(out, m);
}

template <device_iterator In, device_iterator Values, device_output Out>
Out equal_range(const In& first, const In& last, const Values& values_first,
                const Values& values_last, const Out& out, queue_ref queue = {}) {
  return upsweep::equal_range(first, last, values_first, values_last, out, less<>{}, queue);
}

UPSWEEP_RANGE_FORM(equal_range)
UPSWEEP_USAGE(equal_range, reads, "first, last, value[, compare]")

}  // namespace upsweep
