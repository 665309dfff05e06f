// Moves elements towards the start of their range.
#pragma once

#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/iterator/facade.hpp>
#include <upsweep/skeleton/map.hpp>

namespace upsweep {

/// Returns their new end. If the two places overlap, the elements pass through a temporary.
template <mutable_iterator It, std::integral Count>
It shift_left(const It& first, const It& last, Count count, queue_ref queue = {}) {
  const std::uint64_t n = detail::length_of(first, last);
  const std::uint64_t shift = std::min(n, detail::count_of(count));
  if (shift != 0) detail::skeleton::map(detail::after(first, shift), n - shift, first, queue);
  return detail::after(first, n - shift);
}

UPSWEEP_RANGE_FORM(shift_left)
UPSWEEP_USAGE(shift_left, changes, "first, last, count")

}  // namespace upsweep
