// Finds the last occurrence of one range in another.
#pragma once

#include <upsweep/algorithm/search.hpp>
#include <upsweep/iterator/reverse_iterator.hpp>

namespace upsweep {

/// Returns `last` if there is none, or if the pattern is empty.
template <device_iterator In, device_iterator Pattern, device_function Equal, ending... End>
auto find_end(const In& first, const In& last, const Pattern& pattern_first,
              const Pattern& pattern_last, const Equal& equal, const End&... end) {
  const std::uint64_t n = detail::length_of(first, last);
  detail::reply reply(n, end...);
  const std::uint64_t m = detail::length_of(pattern_first, pattern_last);
  if (m > 0) {
    detail::first_occurrence(reverse_iterator<In>(detail::after(first, n)), n,
                             reverse_iterator<Pattern>(detail::after(pattern_first, m)), m, false,
                             equal, reply);
  }
  return reply.position(first, [=](auto from_end) {
    return upsweep::select(m <= n - from_end, n - from_end - m, n);
  });
}

template <device_iterator In, device_iterator Pattern, ending... End>
auto find_end(const In& first, const In& last, const Pattern& pattern_first,
              const Pattern& pattern_last, const End&... end) {
  return upsweep::find_end(first, last, pattern_first, pattern_last, equal_to<>{}, end...);
}

UPSWEEP_RANGE_FORM(find_end)
UPSWEEP_USAGE(find_end, reads, "first, last, pattern_first, pattern_last[, equal]")

}  // namespace upsweep
