// Copies a range from its end to its start.
#pragma once

#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/iterator/reverse_iterator.hpp>
#include <upsweep/skeleton/map.hpp>

namespace upsweep {

/// Returns the end of the output.
template <device_iterator In, device_output Out>
Out reverse_copy(const In& first, const In& last, const Out& out, queue_ref queue = {}) {
  const std::uint64_t n = detail::length_of(first, last);
  detail::skeleton::map(reverse_iterator<In>(detail::after(first, n)), n, out, queue);
  return detail::after(out, n);
}

UPSWEEP_RANGE_FORM(reverse_copy)
UPSWEEP_USAGE(reverse_copy, writes, "first, last, out")

}  // namespace upsweep
