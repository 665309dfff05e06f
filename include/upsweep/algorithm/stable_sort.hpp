// Puts a range in order, and keeps the order of equivalent elements.
#pragma once

#include <upsweep/algorithm/sort.hpp>

namespace upsweep {

/// The same as `sort`, which is stable too.
template <mutable_iterator It, class... Rest>
auto stable_sort(const It& first, const It& last, Rest&&... rest)
    -> decltype(upsweep::sort(first, last, std::forward<Rest>(rest)...)) {
  upsweep::sort(first, last, std::forward<Rest>(rest)...);
}

UPSWEEP_RANGE_FORM(stable_sort)

}  // namespace upsweep
