// Finds the first position at which two ranges differ.
#pragma once

#include <upsweep/algorithm/find_if.hpp>

namespace upsweep {

template <device_iterator In, device_iterator Second, device_function Equal, ending... End>
auto mismatch(const In& first, const In& last, const Second& second, const Equal& equal,
              const End&... end) {
  const std::uint64_t n = detail::length_of(first, last);
  detail::reply reply(n, end...);
  detail::first_where(!detail::trace<2>(equal), n, reply, first, second);
  return reply.ends(first, second);
}

template <device_iterator In, device_iterator Second, ending... End>
auto mismatch(const In& first, const In& last, const Second& second, const End&... end) {
  return upsweep::mismatch(first, last, second, equal_to<>{}, end...);
}

/// Stops at the end of the shorter range.
template <device_iterator In, device_iterator Second, device_function Equal, ending... End>
auto mismatch(const In& first, const In& last, const Second& second, const Second& second_last,
              const Equal& equal, const End&... end) {
  const std::uint64_t n =
      std::min(detail::length_of(first, last), detail::length_of(second, second_last));
  return upsweep::mismatch(first, detail::after(first, n), second, equal, end...);
}

template <device_iterator In, device_iterator Second, ending... End>
auto mismatch(const In& first, const In& last, const Second& second, const Second& second_last,
              const End&... end) {
  return upsweep::mismatch(first, last, second, second_last, equal_to<>{}, end...);
}

UPSWEEP_RANGE_FORM(mismatch)
UPSWEEP_USAGE(mismatch, reads, "first, last, second[, second_last][, equal]")

}  // namespace upsweep
