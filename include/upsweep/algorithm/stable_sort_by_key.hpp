// Sorts keys with their values, and keeps the order of equivalent keys.
#pragma once

#include <upsweep/algorithm/sort_by_key.hpp>

namespace upsweep {

/// The same as `sort_by_key`, which is stable too.
template <mutable_iterator Keys, mutable_iterator Values, device_function Compare>
void stable_sort_by_key(const Keys& first, const Keys& last, const Values& values,
                        const Compare& compare, queue_ref queue = {}) {
  upsweep::sort_by_key(first, last, values, compare, queue);
}

template <mutable_iterator Keys, mutable_iterator Values>
void stable_sort_by_key(const Keys& first, const Keys& last, const Values& values,
                        queue_ref queue = {}) {
  upsweep::sort_by_key(first, last, values, queue);
}

UPSWEEP_RANGE_FORM(stable_sort_by_key)
UPSWEEP_USAGE(stable_sort_by_key, changes, "first, last, values[, compare]")

}  // namespace upsweep
