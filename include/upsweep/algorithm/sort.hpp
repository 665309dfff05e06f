// Puts a range in order.
#pragma once

#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/skeleton/sort.hpp>
#include <upsweep/skeleton/staging.hpp>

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

/// Sorts host memory on the device, and waits for it.
template <std::contiguous_iterator It, device_function Compare>
requires device_value<std::iter_value_t<It>>
void sort(const It& first, const It& last, const Compare& compare, queue_ref queue = {}) {
  using T = std::iter_value_t<It>;
  const std::uint64_t n = detail::length_of(first, last);
  if (n == 0) return;
  const command_queue chosen = detail::choose_queue(queue, nullptr);
  const detail::temporary room(chosen.state(), n, sizeof(T));
  const buffer_iterator<T> copy(room.memory(), 0);
  detail::upload(std::to_address(first), n, copy, chosen);
  upsweep::sort(copy, detail::after(copy, n), compare, chosen);
  detail::download(copy, n, std::to_address(first), chosen);
}

template <class It>
requires mutable_iterator<It> || std::contiguous_iterator<It>
void sort(const It& first, const It& last, queue_ref queue = {}) {
  upsweep::sort(first, last, less<>{}, queue);
}

UPSWEEP_RANGE_FORM(sort)

}  // namespace upsweep
