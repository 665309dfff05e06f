// Puts a range in order, and keeps the order of equivalent elements.
#pragma once

#include <upsweep/algorithm/sort.hpp>

namespace upsweep {

/// The same as `sort`, which is stable too.
template <mutable_iterator It, device_function Compare, device_function Projection>
void stable_sort(const It& first, const It& last, const Compare& compare,
                 const Projection& projection, queue_ref queue = {}) {
  upsweep::sort(first, last, compare, projection, queue);
}

template <mutable_iterator It, device_function Compare>
void stable_sort(const It& first, const It& last, const Compare& compare, queue_ref queue = {}) {
  upsweep::sort(first, last, compare, queue);
}

template <mutable_iterator It>
void stable_sort(const It& first, const It& last, queue_ref queue = {}) {
  upsweep::sort(first, last, queue);
}

UPSWEEP_HOST_FORM(stable_sort, sort)
UPSWEEP_RANGE_FORM(stable_sort)
UPSWEEP_USAGE(stable_sort, changes, "first, last[, compare[, projection]]")

}  // namespace upsweep
