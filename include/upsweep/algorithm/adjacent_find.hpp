// Finds the first two neighbours that match.
#pragma once

#include <upsweep/algorithm/find_if.hpp>

namespace upsweep {
namespace detail {

/// How many of `n` elements have a next one.
inline std::uint64_t neighbours_in(std::uint64_t n) { return n > 0 ? n - 1 : 0; }

}  // namespace detail

/// The first element for which `equal(it, the next)` holds, or `last`.
template <device_iterator In, device_function Equal, ending... End>
auto adjacent_find(const In& first, const In& last, const Equal& equal, const End&... end) {
  const std::uint64_t n = detail::length_of(first, last);
  detail::reply reply(n, end...);
  const std::uint64_t pairs = detail::neighbours_in(n);
  detail::first_where(equal, pairs, reply, first, first + 1);
  return reply.position(first, [=](auto at) { return upsweep::select(at < pairs, at, n); });
}

template <device_iterator In, ending... End>
auto adjacent_find(const In& first, const In& last, const End&... end) {
  return upsweep::adjacent_find(first, last, equal_to<>{}, end...);
}

UPSWEEP_RANGE_FORM(adjacent_find)
UPSWEEP_USAGE(adjacent_find, reads, "first, last[, equal]")

}  // namespace upsweep
