// Moves the elements that differ from a value to the front.
#pragma once

#include <upsweep/algorithm/remove_if.hpp>

namespace upsweep {

/// Keeps their order, and returns their end.
template <mutable_iterator It, value_argument T, ending... End>
auto remove(const It& first, const It& last, const T& value, const End&... end) {
  return upsweep::remove_if(first, last, _1 == value, end...);
}

UPSWEEP_RANGE_FORM(remove)
UPSWEEP_USAGE(remove, changes, "first, last, value")

}  // namespace upsweep
