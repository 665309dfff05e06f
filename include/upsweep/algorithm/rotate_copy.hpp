// Copies a range, starting from its middle and wrapping around.
#pragma once

#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/iterator/facade.hpp>
#include <upsweep/iterator/routine.hpp>
#include <upsweep/kernel/routines.hpp>
#include <upsweep/skeleton/map.hpp>

namespace upsweep {

/// Returns the end of the output.
template <device_iterator In, device_output Out>
Out rotate_copy(const In& first, const In& middle, const In& last, const Out& out,
                queue_ref queue = {}) {
  const std::uint64_t moved = detail::length_of(middle, last);
  const std::uint64_t n = detail::length_of(first, middle) + moved;
  const auto rotated = detail::routine<detail::kernels::rotation, detail::value_of<In>>(
      detail::side_range<In>{first, n}, detail::number_part{n}, detail::number_part{moved});
  detail::skeleton::map(rotated, n, out, queue);
  return detail::after(out, n);
}

UPSWEEP_MIDDLE_RANGE_FORM(rotate_copy)
UPSWEEP_USAGE(rotate_copy, writes, "first, middle, last, out")

}  // namespace upsweep
