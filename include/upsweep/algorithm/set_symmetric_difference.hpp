// The elements that are in just one of two sorted ranges.
#pragma once

#include <upsweep/algorithm/set_operation.hpp>

namespace upsweep {

/// An element with m copies in the first range and n in the second is written abs(m - n) times.
/// Returns the end of the output.
template <device_iterator In, device_iterator Second, device_output Out, device_function Compare,
          ending... End>
auto set_symmetric_difference(const In& first, const In& last, const Second& second,
                              const Second& second_last, const Out& out, const Compare& compare,
                              const End&... end) {
  constexpr detail::skeleton::set_rule keeps{
      .first_only = true, .second_only = true, .both = false};
  return detail::set_operation(keeps, detail::skeleton::sized(first, last),
                               detail::skeleton::sized(second, second_last), out, compare, end...);
}

template <device_iterator In, device_iterator Second, device_output Out, ending... End>
auto set_symmetric_difference(const In& first, const In& last, const Second& second,
                              const Second& second_last, const Out& out, const End&... end) {
  return upsweep::set_symmetric_difference(first, last, second, second_last, out, less<>{}, end...);
}

UPSWEEP_RANGE_FORM(set_symmetric_difference)
UPSWEEP_USAGE(set_symmetric_difference, writes, "first, last, second, second_last, out[, compare]")

}  // namespace upsweep
