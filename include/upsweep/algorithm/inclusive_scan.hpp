// Running totals that include each element.
#pragma once

#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/stream/scan.hpp>

namespace upsweep {

/// `out[i]` is the fold of the elements up to and including `i`, under an associative operator.
/// Returns the end of the output, which may be the input.
///
///     inclusive_scan(x, x.begin());  // 1 2 3 becomes 1 3 6
template <device_iterator In, device_output Out, device_function Op>
Out inclusive_scan(const In& first, const In& last, const Out& out, const Op& op,
                   queue_ref queue = {}) {
  return detail::scan_inclusive(first, detail::length_of(first, last), out,
                                detail::skeleton::no_initial{}, op, queue);
}

template <device_iterator In, device_output Out, device_function Op, value_argument T>
Out inclusive_scan(const In& first, const In& last, const Out& out, const Op& op, const T& init,
                   queue_ref queue = {}) {
  return detail::scan_inclusive(first, detail::length_of(first, last), out, init, op, queue);
}

template <device_iterator In, device_output Out>
Out inclusive_scan(const In& first, const In& last, const Out& out, queue_ref queue = {}) {
  return upsweep::inclusive_scan(first, last, out, plus<>{}, queue);
}

UPSWEEP_HOST_FORM(inclusive_scan, scan)
UPSWEEP_RANGE_FORM(inclusive_scan)
UPSWEEP_USAGE(inclusive_scan, writes, "first, last, out[, op[, init]]")

}  // namespace upsweep
