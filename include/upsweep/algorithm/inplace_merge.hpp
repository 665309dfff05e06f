// Merges two sorted ranges that lie side by side.
#pragma once

#include <upsweep/algorithm/merge.hpp>

namespace upsweep {

/// The merge is stable, and reads from a temporary copy.
template <mutable_iterator It, device_function Compare>
void inplace_merge(const It& first, const It& middle, const It& last, const Compare& compare,
                   queue_ref queue = {}) {
  upsweep::merge(first, middle, detail::end_from(first, middle), last, first, compare, queue);
}

template <mutable_iterator It>
void inplace_merge(const It& first, const It& middle, const It& last, queue_ref queue = {}) {
  upsweep::inplace_merge(first, middle, last, less<>{}, queue);
}

UPSWEEP_MIDDLE_RANGE_FORM(inplace_merge)
UPSWEEP_USAGE(inplace_merge, changes, "first, middle, last[, compare]")

}  // namespace upsweep
