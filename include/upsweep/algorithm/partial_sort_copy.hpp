// Fills a range with the first elements of another's order.
#pragma once

#include <upsweep/algorithm/top_k.hpp>

namespace upsweep {

/// Writes the first elements of a stable sort, as many as the shorter range has, and returns the
/// end of those. It costs what `top_k` does.
///
///     5 1 4 2 3 into a range of 2 gives 1 2
template <device_iterator In, device_output Out, device_function Compare>
Out partial_sort_copy(const In& first, const In& last, const Out& out_first, const Out& out_last,
                      const Compare& compare, queue_ref queue = {}) {
  return upsweep::top_k(first, last, detail::length_of(out_first, out_last), out_first, compare,
                        queue);
}

template <device_iterator In, device_output Out>
Out partial_sort_copy(const In& first, const In& last, const Out& out_first, const Out& out_last,
                      queue_ref queue = {}) {
  return upsweep::partial_sort_copy(first, last, out_first, out_last, less<>{}, queue);
}

UPSWEEP_RANGE_FORM(partial_sort_copy)
UPSWEEP_USAGE(partial_sort_copy, writes, "first, last, out_first, out_last[, compare]")

}  // namespace upsweep
