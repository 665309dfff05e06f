// Moves the middle of a range to its start, and wraps the rest around.
#pragma once

#include <upsweep/algorithm/reverse.hpp>

namespace upsweep {

/// Returns where the first element went.
template <mutable_iterator It>
It rotate(const It& first, const It& middle, const It& last, queue_ref queue = {}) {
  const std::uint64_t stayed = detail::length_of(first, middle);
  const std::uint64_t moved = detail::length_of(middle, last);
  detail::check_range(first, stayed + moved, detail::access::write);
  if (stayed != 0 && moved != 0) {
    // As many passes as through a temporary, with no memory for one.
    upsweep::reverse(first, middle, queue);
    upsweep::reverse(detail::after(first, stayed), last, queue);
    upsweep::reverse(first, last, queue);
  }
  return detail::after(first, moved);
}

UPSWEEP_MIDDLE_RANGE_FORM(rotate)
UPSWEEP_USAGE(rotate, changes, "first, middle, last")

}  // namespace upsweep
