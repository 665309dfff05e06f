// Finds the first element that equals a value.
#pragma once

#include <upsweep/algorithm/find_if.hpp>

namespace upsweep {

/// Returns `last` if there is none.
template <device_iterator In, value_argument T, ending... End>
auto find(const In& first, const In& last, const T& value, const End&... end) {
  return upsweep::find_if(first, last, _1 == value, end...);
}

UPSWEEP_RANGE_FORM(find)
UPSWEEP_USAGE(find, reads, "first, last, value")

}  // namespace upsweep
