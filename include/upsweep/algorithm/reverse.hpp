// Turns a range around in place.
#pragma once

#include <upsweep/algorithm/swap_ranges.hpp>
#include <upsweep/iterator/reverse_iterator.hpp>

namespace upsweep {

template <mutable_iterator It>
void reverse(const It& first, const It& last, queue_ref queue = {}) {
  const std::uint64_t n = detail::length_of(first, last);
  detail::check_range(first, n, detail::access::write);
  upsweep::swap_ranges(first, detail::after(first, n / 2),
                       reverse_iterator<It>(detail::after(first, n)), queue);
}

UPSWEEP_RANGE_FORM(reverse)
UPSWEEP_USAGE(reverse, changes, "first, last")

}  // namespace upsweep
