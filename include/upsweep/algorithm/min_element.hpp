// Finds the least element.
#pragma once

#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/algorithm/reply.hpp>
#include <upsweep/functional/order.hpp>
#include <upsweep/iterator/facade.hpp>
#include <upsweep/skeleton/extremum.hpp>

namespace upsweep {

/// The first of the least elements, or `last` if there are none.
template <device_iterator In, device_function Compare, ending... End>
auto min_element(const In& first, const In& last, const Compare& compare, const End&... end) {
  const std::uint64_t n = detail::length_of(first, last);
  detail::reply reply(n, end...);
  detail::skeleton::extremum<1>(first, n, detail::order_of(compare), reply);
  return reply.position(first);
}

template <device_iterator In, ending... End>
auto min_element(const In& first, const In& last, const End&... end) {
  return upsweep::min_element(first, last, less<>{}, end...);
}

UPSWEEP_RANGE_FORM(min_element)
UPSWEEP_USAGE(min_element, reads, "first, last[, compare]")

}  // namespace upsweep
