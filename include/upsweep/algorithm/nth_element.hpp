// Puts one element where a sort would, with none out of order across it.
#pragma once

#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/skeleton/select.hpp>

namespace upsweep {

/// `*nth` becomes the element that a stable sort would put there. None before it comes after it in
/// `compare`'s order, and none behind it comes before it. The same input gives the same result on
/// every run. A `compare` that does not compare one number of each element takes a full sort.
///
///     nth_element(x, x.begin() + x.size() / 2);  // the median
template <mutable_iterator It, device_function Compare>
void nth_element(const It& first, const It& nth, const It& last, const Compare& compare,
                 queue_ref queue = {}) {
  namespace skeleton = detail::skeleton;
  const std::uint64_t n = detail::length_of(first, last);
  const std::uint64_t position = skeleton::position_within(first, nth, n);
  if (position == n) return;
  skeleton::select_in_place<skeleton::front_order::last_in_place>(first, n, position + 1, compare,
                                                                  queue);
}

template <mutable_iterator It>
void nth_element(const It& first, const It& nth, const It& last, queue_ref queue = {}) {
  upsweep::nth_element(first, nth, last, less<>{}, queue);
}

UPSWEEP_MIDDLE_RANGE_FORM(nth_element)
UPSWEEP_USAGE(nth_element, changes, "first, nth, last[, compare]")

}  // namespace upsweep
