// Finds the first run of a given length of one value.
#pragma once

#include <upsweep/algorithm/search.hpp>
#include <upsweep/iterator/constant_iterator.hpp>

namespace upsweep {

/// Returns `last` if there is none.
template <device_iterator In, std::integral Count, value_argument T, device_function Equal>
In search_n(const In& first, const In& last, Count count, const T& value, const Equal& equal,
            queue_ref queue = {}) {
  const std::uint64_t n = detail::length_of(first, last);
  if (count <= 0) return first;
  return detail::after(
      first, detail::first_occurrence(
                 first, n, make_constant_iterator(detail::value_as<detail::plain_t<T>>(value)),
                 detail::count_of(count), true, equal, queue));
}

template <device_iterator In, std::integral Count, value_argument T>
In search_n(const In& first, const In& last, Count count, const T& value, queue_ref queue = {}) {
  return upsweep::search_n(first, last, count, value, equal_to<>{}, queue);
}

UPSWEEP_RANGE_FORM(search_n)

}  // namespace upsweep
