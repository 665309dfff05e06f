// An inclusive scan that starts again wherever the key changes.
#pragma once

#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/stream/scan.hpp>

namespace upsweep {

/// A segment goes on while `equal(previous key, key)` holds. The output may be the values or the
/// keys; in the keys' place, it costs a copy of them.
///
///     keys a a b b b, values 1 2 3 4 5, give 1 3 3 7 12
template <device_iterator Keys, device_iterator In, device_output Out, device_function Equal,
          device_function Op>
Out inclusive_scan_by_key(const Keys& keys_first, const Keys& keys_last, const In& values,
                          const Out& out, const Equal& equal, const Op& op, queue_ref queue = {}) {
  return detail::scan_inclusive(values, detail::length_of(keys_first, keys_last), out,
                                detail::skeleton::no_initial{}, op, queue,
                                detail::skeleton::by_keys(keys_first, equal));
}

template <device_iterator Keys, device_iterator In, device_output Out, device_function Equal>
Out inclusive_scan_by_key(const Keys& keys_first, const Keys& keys_last, const In& values,
                          const Out& out, const Equal& equal, queue_ref queue = {}) {
  return upsweep::inclusive_scan_by_key(keys_first, keys_last, values, out, equal, plus<>{}, queue);
}

template <device_iterator Keys, device_iterator In, device_output Out>
Out inclusive_scan_by_key(const Keys& keys_first, const Keys& keys_last, const In& values,
                          const Out& out, queue_ref queue = {}) {
  return upsweep::inclusive_scan_by_key(keys_first, keys_last, values, out, equal_to<>{}, queue);
}

UPSWEEP_HOST_FORM(inclusive_scan_by_key, by_key)
UPSWEEP_RANGE_FORM(inclusive_scan_by_key)
UPSWEEP_USAGE(inclusive_scan_by_key, writes, "first, last, values, out[, equal[, op]]")

}  // namespace upsweep
