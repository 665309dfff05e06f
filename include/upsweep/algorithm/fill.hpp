// Sets every element to one value.
#pragma once

#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/iterator/constant_iterator.hpp>
#include <upsweep/skeleton/map.hpp>

namespace upsweep {

namespace detail {
template <class T, class Out>
concept fills = device_scalar<T> || std::is_constructible_v < element_for<T, Out>,
const T& > ;
}  // namespace detail

/// Assigns `value`, converted to the element type, to every element.
template <device_output Out, class T>
requires detail::fills<T, Out>
void fill(const Out& first, const Out& last, const T& value, queue_ref queue = {}) {
  using element = detail::element_for<detail::plain_t<T>, Out>;
  if constexpr (detail::check_element<element>() && device_value<element>) {
    detail::skeleton::map(upsweep::make_constant_iterator(detail::value_as<element>(value)),
                          detail::length_of(first, last), first, queue);
  }
}

UPSWEEP_RANGE_FORM(fill)
UPSWEEP_USAGE(fill, changes, "first, last, value")

}  // namespace upsweep
