// An inclusive scan that starts again at each flag.
#pragma once

#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/stream/scan.hpp>

namespace upsweep {

/// A segment starts at element 0, and at each element whose flag is not zero.
///
///     values 1 2 3 4 5, flags 1 0 1 0 0, give 1 3 3 7 12
template <device_iterator In, device_iterator Flags, device_output Out, device_function Op>
Out segmented_inclusive_scan(const In& first, const In& last, const Flags& head_flags,
                             const Out& out, const Op& op, queue_ref queue = {}) {
  return detail::scan_inclusive(first, detail::length_of(first, last), out,
                                detail::skeleton::no_initial{}, op, queue,
                                detail::skeleton::by_flags(head_flags));
}

template <device_iterator In, device_iterator Flags, device_output Out>
Out segmented_inclusive_scan(const In& first, const In& last, const Flags& head_flags,
                             const Out& out, queue_ref queue = {}) {
  return upsweep::segmented_inclusive_scan(first, last, head_flags, out, plus<>{}, queue);
}

UPSWEEP_HOST_FORM(segmented_inclusive_scan, scan)
UPSWEEP_RANGE_FORM(segmented_inclusive_scan)
UPSWEEP_USAGE(segmented_inclusive_scan, writes, "first, last, head_flags, out[, op]")

}  // namespace upsweep
