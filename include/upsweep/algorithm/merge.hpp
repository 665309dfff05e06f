// Merges two sorted ranges.
#pragma once

#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/functional/order.hpp>
#include <upsweep/iterator/facade.hpp>
#include <upsweep/skeleton/merge.hpp>

namespace upsweep {

/// Of equivalent elements, those of the first range come first. Returns the end of the output.
template <device_iterator In, device_iterator Second, device_output Out, device_function Compare>
Out merge(const In& first, const In& last, const Second& second, const Second& second_last,
          const Out& out, const Compare& compare, queue_ref queue = {}) {
  return detail::skeleton::merge(detail::skeleton::sized(first, last),
                                 detail::skeleton::sized(second, second_last), out,
                                 detail::order_of(compare), queue);
}

template <device_iterator In, device_iterator Second, device_output Out>
Out merge(const In& first, const In& last, const Second& second, const Second& second_last,
          const Out& out, queue_ref queue = {}) {
  return upsweep::merge(first, last, second, second_last, out, less<>{}, queue);
}

UPSWEEP_RANGE_FORM(merge)
UPSWEEP_USAGE(merge, writes, "first, last, second, second_last, out[, compare]")

}  // namespace upsweep
