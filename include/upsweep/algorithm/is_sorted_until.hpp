// Finds the end of the longest sorted start of a range.
#pragma once

#include <upsweep/algorithm/adjacent_find.hpp>
#include <upsweep/functional/order.hpp>

namespace upsweep {

template <device_iterator In, device_function Compare, ending... End>
auto is_sorted_until(const In& first, const In& last, const Compare& compare, const End&... end) {
  const std::uint64_t n = detail::length_of(first, last);
  detail::reply reply(n, end...);
  const std::uint64_t pairs = detail::neighbours_in(n);
  detail::first_where(detail::precedes(compare, _2, _1), pairs, reply, first, first + 1);
  return reply.position(first, [=](auto at) { return upsweep::select(at < pairs, at + 1, n); });
}

template <device_iterator In, ending... End>
auto is_sorted_until(const In& first, const In& last, const End&... end) {
  return upsweep::is_sorted_until(first, last, less<>{}, end...);
}

UPSWEEP_RANGE_FORM(is_sorted_until)
UPSWEEP_USAGE(is_sorted_until, reads, "first, last[, compare]")

}  // namespace upsweep
