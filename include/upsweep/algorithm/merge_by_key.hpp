// Merges two sorted ranges of keys, and moves their values with them.
#pragma once

#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/functional/order.hpp>
#include <upsweep/iterator/facade.hpp>
#include <upsweep/skeleton/merge.hpp>

namespace upsweep {

/// Of equivalent keys, those of the first range come first. Returns the ends of both outputs.
template <device_iterator In, device_iterator Second, device_iterator Values,
          device_iterator SecondValues, device_output KeysOut, device_output Out,
          device_function Compare>
std::pair<KeysOut, Out> merge_by_key(const In& first, const In& last, const Second& second,
                                     const Second& second_last, const Values& values,
                                     const SecondValues& second_values, const KeysOut& keys_out,
                                     const Out& out, const Compare& compare, queue_ref queue = {}) {
  const detail::skeleton::merged_values<Values, SecondValues, Out> carried{values, second_values,
                                                                           out};
  const KeysOut keys_end = detail::skeleton::merge(
      detail::skeleton::sized(first, last), detail::skeleton::sized(second, second_last), keys_out,
      detail::order_of(compare), queue, carried);
  return {keys_end, out + (keys_end - keys_out)};
}

template <device_iterator In, device_iterator Second, device_iterator Values,
          device_iterator SecondValues, device_output KeysOut, device_output Out>
std::pair<KeysOut, Out> merge_by_key(const In& first, const In& last, const Second& second,
                                     const Second& second_last, const Values& values,
                                     const SecondValues& second_values, const KeysOut& keys_out,
                                     const Out& out, queue_ref queue = {}) {
  return upsweep::merge_by_key(first, last, second, second_last, values, second_values, keys_out,
                               out, less<>{}, queue);
}

UPSWEEP_RANGE_FORM(merge_by_key)
UPSWEEP_USAGE(merge_by_key, writes,
              "first, last, second, second_last, values, second_values, keys_out, out[, compare]")

}  // namespace upsweep
