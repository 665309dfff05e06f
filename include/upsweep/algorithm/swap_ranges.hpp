// Exchanges the elements of two ranges that do not overlap.
#pragma once

#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/iterator/zip_iterator.hpp>
#include <upsweep/skeleton/map.hpp>

namespace upsweep {

/// Returns the end of the second.
template <mutable_iterator It, mutable_iterator Other>
Other swap_ranges(const It& first, const It& last, const Other& second, queue_ref queue = {}) {
  const std::uint64_t n = detail::length_of(first, last);
  detail::skeleton::map(upsweep::make_zip_iterator(first, second), n,
                        upsweep::make_zip_iterator(second, first), queue);
  return detail::after(second, n);
}

UPSWEEP_RANGE_FORM(swap_ranges)
UPSWEEP_USAGE(swap_ranges, changes, "first, last, second")

}  // namespace upsweep
