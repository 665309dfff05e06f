// An exclusive scan that starts again wherever the key changes.
#pragma once

#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/stream/scan.hpp>

namespace upsweep {

/// Each segment starts from `init`, and goes on while `equal(previous key, key)` holds. The output
/// may be the values or the keys; in the keys' place, it costs a copy of them.
///
///     keys a a b b b, values 1 2 3 4 5, init 0, give 0 1 0 3 7
template <device_iterator Keys, device_iterator In, device_output Out, value_argument T,
          device_function Equal, device_function Op>
Out exclusive_scan_by_key(const Keys& keys_first, const Keys& keys_last, const In& values,
                          const Out& out, const T& init, const Equal& equal, const Op& op,
                          queue_ref queue = {}) {
  return detail::scan_exclusive(values, detail::length_of(keys_first, keys_last), out, init, op,
                                queue, detail::skeleton::by_keys(keys_first, equal));
}

template <device_iterator Keys, device_iterator In, device_output Out, value_argument T,
          device_function Equal>
Out exclusive_scan_by_key(const Keys& keys_first, const Keys& keys_last, const In& values,
                          const Out& out, const T& init, const Equal& equal, queue_ref queue = {}) {
  return upsweep::exclusive_scan_by_key(keys_first, keys_last, values, out, init, equal, plus<>{},
                                        queue);
}

template <device_iterator Keys, device_iterator In, device_output Out, value_argument T>
Out exclusive_scan_by_key(const Keys& keys_first, const Keys& keys_last, const In& values,
                          const Out& out, const T& init, queue_ref queue = {}) {
  return upsweep::exclusive_scan_by_key(keys_first, keys_last, values, out, init, equal_to<>{},
                                        queue);
}

UPSWEEP_HOST_FORM(exclusive_scan_by_key, by_key)
UPSWEEP_RANGE_FORM(exclusive_scan_by_key)
UPSWEEP_USAGE(exclusive_scan_by_key, writes, "first, last, values, out, init[, equal[, op]]")

}  // namespace upsweep
