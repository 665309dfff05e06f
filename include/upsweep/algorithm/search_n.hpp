// Finds the first run of a given length of one value.
#pragma once

#include <upsweep/algorithm/search.hpp>
#include <upsweep/iterator/constant_iterator.hpp>

namespace upsweep {

/// Returns `last` if there is none.
template <device_iterator In, std::integral Count, value_argument T, device_function Equal,
          ending... End>
auto search_n(const In& first, const In& last, Count count, const T& value, const Equal& equal,
              const End&... end) {
  return detail::search_for(first, detail::length_of(first, last),
                            make_constant_iterator(detail::value_as<detail::plain_t<T>>(value)),
                            detail::count_of(count), true, equal, end...);
}

template <device_iterator In, std::integral Count, value_argument T, ending... End>
auto search_n(const In& first, const In& last, Count count, const T& value, const End&... end) {
  return upsweep::search_n(first, last, count, value, equal_to<>{}, end...);
}

UPSWEEP_RANGE_FORM(search_n)
UPSWEEP_USAGE(search_n, reads, "first, last, count, value[, equal]")

}  // namespace upsweep
