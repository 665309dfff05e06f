// Puts a new value in place of an old one.
#pragma once

#include <upsweep/algorithm/replace_if.hpp>

namespace upsweep {

template <mutable_iterator It, value_argument T, value_argument U>
void replace(const It& first, const It& last, const T& old_value, const U& new_value,
             queue_ref queue = {}) {
  upsweep::replace_if(first, last, _1 == old_value, new_value, queue);
}

UPSWEEP_RANGE_FORM(replace)
UPSWEEP_USAGE(replace, changes, "first, last, old_value, new_value")

}  // namespace upsweep
