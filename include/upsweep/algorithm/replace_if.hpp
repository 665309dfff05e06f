// Gives a new value to the elements that satisfy a predicate.
#pragma once

#include <upsweep/algorithm/replace_copy_if.hpp>

namespace upsweep {

///     replace_if(x, isnan(_1), 0.f);
template <mutable_iterator It, device_function Predicate, value_argument T>
void replace_if(const It& first, const It& last, const Predicate& predicate, const T& new_value,
                queue_ref queue = {}) {
  upsweep::replace_copy_if(first, last, first, predicate, new_value, queue);
}

UPSWEEP_RANGE_FORM(replace_if)
UPSWEEP_USAGE(replace_if, changes, "first, last, predicate, new_value")

}  // namespace upsweep
