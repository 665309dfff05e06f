// Finds the least and the greatest element in one pass.
#pragma once

#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/algorithm/reply.hpp>
#include <upsweep/functional/order.hpp>
#include <upsweep/iterator/facade.hpp>
#include <upsweep/skeleton/extremum.hpp>

namespace upsweep {

/// The first of the least elements and, as in `std`, the last of the greatest.
template <device_iterator In, device_function Compare, ending... End>
auto minmax_element(const In& first, const In& last, const Compare& compare, const End&... end) {
  const std::uint64_t n = detail::length_of(first, last);
  detail::reply reply(n, end...);
  detail::skeleton::extremum<2>(first, n, detail::order_of(compare), reply);
  return reply.positions(first);
}

template <device_iterator In, ending... End>
auto minmax_element(const In& first, const In& last, const End&... end) {
  return upsweep::minmax_element(first, last, less<>{}, end...);
}

UPSWEEP_RANGE_FORM(minmax_element)
UPSWEEP_USAGE(minmax_element, reads, "first, last[, compare]")

}  // namespace upsweep
