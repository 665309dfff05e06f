// Puts a range in order.
#pragma once

#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/skeleton/sort.hpp>

namespace upsweep {

/// Orders the elements by `compare(projection(a), projection(b))`. It is stable.
///
///     sort(particles, greater<>{}, field<float>("mass"));
template <mutable_iterator It, device_function Compare, device_function Projection>
void sort(const It& first, const It& last, const Compare& compare, const Projection& projection,
          queue_ref queue = {}) {
  detail::skeleton::sort(first, detail::length_of(first, last), compare, projection, queue);
}

template <mutable_iterator It, device_function Compare>
void sort(const It& first, const It& last, const Compare& compare, queue_ref queue = {}) {
  upsweep::sort(first, last, compare, identity<>{}, queue);
}

template <mutable_iterator It>
void sort(const It& first, const It& last, queue_ref queue = {}) {
  upsweep::sort(first, last, less<>{}, queue);
}

UPSWEEP_RANGE_FORM(sort)

}  // namespace upsweep
