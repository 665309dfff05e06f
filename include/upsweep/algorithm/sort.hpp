// Puts a range in order.
#pragma once

#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/stream/sort.hpp>

namespace upsweep {

/// Orders the elements by `compare(projection(a), projection(b))`. It is stable.
///
///     sort(particles, greater<>{}, field<float>("mass"));
template <mutable_iterator It, device_function Compare, device_function Projection>
void sort(const It& first, const It& last, const Compare& compare, const Projection& projection,
          queue_ref queue = {}) {
  const std::uint64_t n = detail::length_of(first, last);
  if constexpr (detail::streamed<It>) {
    detail::sort_streamed(first, n, compare, projection);
  } else {
    detail::skeleton::sort(first, n, compare, projection, queue);
  }
}

template <mutable_iterator It, device_function Compare>
void sort(const It& first, const It& last, const Compare& compare, queue_ref queue = {}) {
  upsweep::sort(first, last, compare, identity<>{}, queue);
}

template <mutable_iterator It>
void sort(const It& first, const It& last, queue_ref queue = {}) {
  upsweep::sort(first, last, less<>{}, queue);
}

UPSWEEP_HOST_FORM(sort, sort)
UPSWEEP_RANGE_FORM(sort)
UPSWEEP_USAGE(sort, changes, "first, last[, compare[, projection]]")

}  // namespace upsweep
