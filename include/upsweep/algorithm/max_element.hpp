// Finds the greatest element.
#pragma once

#include <upsweep/algorithm/min_element.hpp>

namespace upsweep {

/// The first of the greatest elements, or `last` if there are none. By default, a NaN is greatest.
template <device_iterator In, device_function Compare, ending... End>
auto max_element(const In& first, const In& last, const Compare& compare, const End&... end) {
  return upsweep::min_element(first, last, detail::precedes(compare, _2, _1), end...);
}

template <device_iterator In, ending... End>
auto max_element(const In& first, const In& last, const End&... end) {
  return upsweep::max_element(first, last, less<>{}, end...);
}

UPSWEEP_RANGE_FORM(max_element)
UPSWEEP_USAGE(max_element, reads, "first, last[, compare]")

}  // namespace upsweep
