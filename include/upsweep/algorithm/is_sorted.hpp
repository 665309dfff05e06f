// Whether no element comes before its predecessor.
#pragma once

#include <upsweep/algorithm/is_sorted_until.hpp>

namespace upsweep {

template <device_iterator In, device_function Compare, ending... End>
auto is_sorted(const In& first, const In& last, const Compare& compare, const End&... end) {
  return detail::holds_nowhere(detail::precedes(compare, _2, _1),
                               detail::neighbours_in(detail::length_of(first, last)),
                               detail::reply(detail::yes_or_no, end...), first, first + 1);
}

template <device_iterator In, ending... End>
auto is_sorted(const In& first, const In& last, const End&... end) {
  return upsweep::is_sorted(first, last, less<>{}, end...);
}

UPSWEEP_RANGE_FORM(is_sorted)
UPSWEEP_USAGE(is_sorted, reads, "first, last[, compare]")

}  // namespace upsweep
