// Running totals that stop before each element.
#pragma once

#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/stream/scan.hpp>

namespace upsweep {

/// `out[i]` is the fold of `init` and the elements before `i`, under an associative operator.
/// Returns the end of the output, which may be the input.
///
///     exclusive_scan(sizes, offsets.begin(), 0);  // 1 2 3 gives 0 1 3
template <device_iterator In, device_output Out, value_argument T, device_function Op>
Out exclusive_scan(const In& first, const In& last, const Out& out, const T& init, const Op& op,
                   queue_ref queue = {}) {
  return detail::scan_exclusive(first, detail::length_of(first, last), out, init, op, queue);
}

template <device_iterator In, device_output Out, value_argument T>
Out exclusive_scan(const In& first, const In& last, const Out& out, const T& init,
                   queue_ref queue = {}) {
  return upsweep::exclusive_scan(first, last, out, init, plus<>{}, queue);
}

template <device_iterator In, device_output Out>
Out exclusive_scan(const In& first, const In& last, const Out& out, queue_ref queue = {}) {
  return upsweep::exclusive_scan(first, last, out, detail::value_of<In>{}, queue);
}

UPSWEEP_HOST_FORM(exclusive_scan, scan)
UPSWEEP_RANGE_FORM(exclusive_scan)
UPSWEEP_USAGE(exclusive_scan, writes, "first, last, out[, init[, op]]")

}  // namespace upsweep
