// An exclusive scan that starts again at each flag.
#pragma once

#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/stream/scan.hpp>

namespace upsweep {

/// A segment starts, from `init`, at element 0 and at each element whose flag is not zero.
///
///     values 1 2 3 4 5, flags 1 0 1 0 0, init 0, give 0 1 0 3 7
template <device_iterator In, device_iterator Flags, device_output Out, value_argument T,
          device_function Op>
Out segmented_exclusive_scan(const In& first, const In& last, const Flags& head_flags,
                             const Out& out, const T& init, const Op& op, queue_ref queue = {}) {
  return detail::scan_exclusive(first, detail::length_of(first, last), out, init, op, queue,
                                detail::skeleton::by_flags(head_flags));
}

template <device_iterator In, device_iterator Flags, device_output Out, value_argument T>
Out segmented_exclusive_scan(const In& first, const In& last, const Flags& head_flags,
                             const Out& out, const T& init, queue_ref queue = {}) {
  return upsweep::segmented_exclusive_scan(first, last, head_flags, out, init, plus<>{}, queue);
}

UPSWEEP_HOST_FORM(segmented_exclusive_scan, scan)
UPSWEEP_RANGE_FORM(segmented_exclusive_scan)
UPSWEEP_USAGE(segmented_exclusive_scan, writes, "first, last, head_flags, out, init[, op]")

}  // namespace upsweep
