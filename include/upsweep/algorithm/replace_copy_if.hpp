// Copies a range, with a new value in place of the elements that satisfy a predicate.
#pragma once

#include <upsweep/algorithm/transform.hpp>

namespace upsweep {

/// Returns the end of the output.
template <device_iterator In, device_output Out, device_function Predicate, value_argument T>
Out replace_copy_if(const In& first, const In& last, const Out& out, const Predicate& predicate,
                    const T& new_value, queue_ref queue = {}) {
  using element = detail::either_for<detail::value_of<In>, detail::plain_t<T>, Out>;
  const auto replaced =
      upsweep::select(detail::compose(predicate, _1), detail::value_as<element>(new_value),
                      upsweep::cast<element>(_1));
  return upsweep::transform(first, last, out, replaced, queue);
}

UPSWEEP_RANGE_FORM(replace_copy_if)
UPSWEEP_USAGE(replace_copy_if, writes, "first, last, out, predicate, new_value")

}  // namespace upsweep
