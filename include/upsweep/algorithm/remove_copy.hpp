// Copies the elements that differ from a value.
#pragma once

#include <upsweep/algorithm/remove_copy_if.hpp>

namespace upsweep {

/// Returns the end of the output.
template <device_iterator In, device_output Out, value_argument T, ending... End>
auto remove_copy(const In& first, const In& last, const Out& out, const T& value,
                 const End&... end) {
  return upsweep::remove_copy_if(first, last, out, _1 == value, end...);
}

UPSWEEP_RANGE_FORM(remove_copy)
UPSWEEP_USAGE(remove_copy, writes, "first, last, out, value")

}  // namespace upsweep
