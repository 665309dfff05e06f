// Sorts the first elements of an order into the front of a range.
#pragma once

#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/skeleton/select.hpp>

namespace upsweep {

/// `[first, middle)` becomes what a stable sort would put there, and the other elements follow in
/// no particular order. A `compare` that does not compare one number of each element takes a full
/// sort.
///
///     5 1 4 2 3 with `middle` at 2 becomes 1 2 and then 3, 4 and 5 in some order
template <mutable_iterator It, device_function Compare>
void partial_sort(const It& first, const It& middle, const It& last, const Compare& compare,
                  queue_ref queue = {}) {
  namespace skeleton = detail::skeleton;
  const std::uint64_t n = detail::length_of(first, last);
  skeleton::select_in_place<skeleton::front_order::sorted>(
      first, n, skeleton::position_within(first, middle, n), compare, queue);
}

template <mutable_iterator It>
void partial_sort(const It& first, const It& middle, const It& last, queue_ref queue = {}) {
  upsweep::partial_sort(first, middle, last, less<>{}, queue);
}

UPSWEEP_MIDDLE_RANGE_FORM(partial_sort)
UPSWEEP_USAGE(partial_sort, changes, "first, middle, last[, compare]")

}  // namespace upsweep
