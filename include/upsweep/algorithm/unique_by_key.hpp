// Moves the first key of each run of equal keys, and its value, to the front.
#pragma once

#include <upsweep/algorithm/unique_by_key_copy.hpp>

namespace upsweep {

/// Returns the new ends of both ranges.
template <mutable_iterator It, mutable_iterator Other, device_function Equal, ending... End>
auto unique_by_key(const It& keys_first, const It& keys_last, const Other& values,
                   const Equal& equal, const End&... end) {
  return upsweep::unique_by_key_copy(keys_first, keys_last, values, keys_first, values, equal,
                                     end...);
}

template <mutable_iterator It, mutable_iterator Other, ending... End>
auto unique_by_key(const It& keys_first, const It& keys_last, const Other& values,
                   const End&... end) {
  return upsweep::unique_by_key(keys_first, keys_last, values, equal_to<>{}, end...);
}

UPSWEEP_RANGE_FORM(unique_by_key)
UPSWEEP_USAGE(unique_by_key, changes, "first, last, values[, equal]")

}  // namespace upsweep
