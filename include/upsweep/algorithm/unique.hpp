// Moves the first element of each run of equal ones to the front.
#pragma once

#include <upsweep/algorithm/unique_copy.hpp>

namespace upsweep {

/// Returns their end.
///
///     x.erase(unique(x), x.end());  // 1 1 2 1 becomes 1 2 1
template <mutable_iterator It, device_function Equal, ending... End>
auto unique(const It& first, const It& last, const Equal& equal, const End&... end) {
  return upsweep::unique_copy(first, last, first, equal, end...);
}

template <mutable_iterator It, ending... End>
auto unique(const It& first, const It& last, const End&... end) {
  return upsweep::unique(first, last, equal_to<>{}, end...);
}

UPSWEEP_RANGE_FORM(unique)
UPSWEEP_USAGE(unique, changes, "first, last[, equal]")

}  // namespace upsweep
