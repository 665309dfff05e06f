// Rearranges a range into the previous of its orders, as a dictionary would list them.
#pragma once

#include <upsweep/algorithm/next_permutation.hpp>

namespace upsweep {

/// Before the first order comes the last, and then the result is false.
template <mutable_iterator It, device_function Compare, ending... End>
auto prev_permutation(const It& first, const It& last, const Compare& compare, const End&... end) {
  return upsweep::next_permutation(first, last, detail::precedes(compare, _2, _1), end...);
}

template <mutable_iterator It, ending... End>
auto prev_permutation(const It& first, const It& last, const End&... end) {
  return upsweep::prev_permutation(first, last, less<>{}, end...);
}

UPSWEEP_RANGE_FORM(prev_permutation)
UPSWEEP_USAGE(prev_permutation, changes, "first, last[, compare]")

}  // namespace upsweep
