// Whether a sorted range has an element that is equivalent to a value.
#pragma once

#include <upsweep/algorithm/equal_range.hpp>
#include <upsweep/iterator/lookup.hpp>

namespace upsweep {

template <device_iterator In, value_argument T, device_function Compare, ending... End>
auto binary_search(const In& first, const In& last, const T& value, const Compare& compare,
                   const End&... end) {
  const std::uint64_t n = detail::length_of(first, last);
  detail::reply reply(detail::yes_or_no, end...);
  detail::find_equal_range(first, n, value, compare, reply);
  return reply.truth([](auto lower, auto upper) { return lower != upper; });
}

template <device_iterator In, value_argument T, ending... End>
auto binary_search(const In& first, const In& last, const T& value, const End&... end) {
  return upsweep::binary_search(first, last, value, less<>{}, end...);
}

/// Writes the answer for each of a range of values, and returns the end of the output.
template <device_iterator In, device_iterator Values, device_output Out, device_function Compare>
Out binary_search(const In& first, const In& last, const Values& values_first,
                  const Values& values_last, const Out& out, const Compare& compare,
                  queue_ref queue = {}) {
  const std::uint64_t m = detail::length_of(values_first, values_last);
  const auto lower =
      detail::partition_points_of(first, last, values_first, detail::order_of(compare));
  const auto is_there = _1 < detail::length_of(first, last) &&
                        !detail::precedes(compare, _2, detail::element_at(first, _1));
  const auto results = detail::applying(is_there, lower, values_first);
  detail::skeleton::map(results, m, out, queue);
  return detail::after(out, m);
}

template <device_iterator In, device_iterator Values, device_output Out>
Out binary_search(const In& first, const In& last, const Values& values_first,
                  const Values& values_last, const Out& out, queue_ref queue = {}) {
  return upsweep::binary_search(first, last, values_first, values_last, out, less<>{}, queue);
}

UPSWEEP_RANGE_FORM(binary_search)
UPSWEEP_USAGE(binary_search, reads, "first, last, value[, compare]")

}  // namespace upsweep
