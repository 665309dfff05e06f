// Copies the greatest elements of a range.
#pragma once

#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/skeleton/select.hpp>

namespace upsweep {

/// Writes the first `k` elements of a stable sort by `compare`, or all if there are fewer, and
/// returns the end of the output. A `compare` that does not compare one number of each element
/// takes a full sort of a copy.
///
///     5 1 4 2 3 with k = 2 gives 5 4
template <device_iterator In, device_output Out, device_function Compare>
Out top_k(const In& first, const In& last, std::integral auto k, const Out& out,
          const Compare& compare, queue_ref queue = {}) {
  const std::uint64_t n = detail::length_of(first, last);
  const std::uint64_t count = std::min(detail::count_of(k), n);
  detail::skeleton::select_sorted(first, n, count, out, compare, detail::argument<0>{}, queue);
  return detail::after(out, count);
}

template <device_iterator In, device_output Out>
Out top_k(const In& first, const In& last, std::integral auto k, const Out& out,
          queue_ref queue = {}) {
  return upsweep::top_k(first, last, k, out, greater<>{}, queue);
}

UPSWEEP_RANGE_FORM(top_k)
UPSWEEP_USAGE(top_k, writes, "first, last, k, out[, compare]")

}  // namespace upsweep
