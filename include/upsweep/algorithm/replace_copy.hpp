// Copies a range, with a new value in place of an old one.
#pragma once

#include <upsweep/algorithm/replace_copy_if.hpp>

namespace upsweep {

/// Returns the end of the output.
template <device_iterator In, device_output Out, value_argument T, value_argument U>
Out replace_copy(const In& first, const In& last, const Out& out, const T& old_value,
                 const U& new_value, queue_ref queue = {}) {
  return upsweep::replace_copy_if(first, last, out, _1 == old_value, new_value, queue);
}

UPSWEEP_RANGE_FORM(replace_copy)
UPSWEEP_USAGE(replace_copy, writes, "first, last, out, old_value, new_value")

}  // namespace upsweep
