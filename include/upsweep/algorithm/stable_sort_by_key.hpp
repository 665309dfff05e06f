// Sorts keys with their values, and keeps the order of equivalent keys.
#pragma once

#include <upsweep/algorithm/sort_by_key.hpp>

namespace upsweep {

/// The same as `sort_by_key`, which is stable too.
template <mutable_iterator Keys, class... Rest>
auto stable_sort_by_key(const Keys& first, const Keys& last, Rest&&... rest)
    -> decltype(upsweep::sort_by_key(first, last, std::forward<Rest>(rest)...)) {
  upsweep::sort_by_key(first, last, std::forward<Rest>(rest)...);
}

UPSWEEP_RANGE_FORM(stable_sort_by_key)

}  // namespace upsweep
