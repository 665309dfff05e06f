// Sets every element to one value.
#pragma once

#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/iterator/constant_iterator.hpp>
#include <upsweep/skeleton/map.hpp>

namespace upsweep {

/// Assigns `value`, converted to the element type on the host, to every element.
template <device_output Out, class T>
requires std::constructible_from < detail::value_of<Out>,
const T& > void fill(const Out& first, const Out& last, const T& value, queue_ref queue = {}) {
  detail::skeleton::map(make_constant_iterator(static_cast<detail::value_of<Out>>(value)),
                        detail::length_of(first, last), first, queue);
}

UPSWEEP_RANGE_FORM(fill)

}  // namespace upsweep
