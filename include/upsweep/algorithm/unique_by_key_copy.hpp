// Copies the first key of each run of equal keys, and its value.
#pragma once

#include <upsweep/algorithm/reduce_by_key.hpp>

namespace upsweep {

/// Returns the ends of both outputs.
template <device_iterator Keys, device_iterator In, device_output KeysOut, device_output Out,
          device_function Equal, ending... End>
auto unique_by_key_copy(const Keys& keys_first, const Keys& keys_last, const In& values,
                        const KeysOut& keys_out, const Out& out, const Equal& equal,
                        const End&... end) {
  return upsweep::reduce_by_key(keys_first, keys_last, values, keys_out, out, _1, equal, end...);
}

template <device_iterator Keys, device_iterator In, device_output KeysOut, device_output Out,
          ending... End>
auto unique_by_key_copy(const Keys& keys_first, const Keys& keys_last, const In& values,
                        const KeysOut& keys_out, const Out& out, const End&... end) {
  return upsweep::unique_by_key_copy(keys_first, keys_last, values, keys_out, out, equal_to<>{},
                                     end...);
}

UPSWEEP_RANGE_FORM(unique_by_key_copy)
UPSWEEP_USAGE(unique_by_key_copy, writes, "first, last, values, keys_out, out[, equal]")

}  // namespace upsweep
