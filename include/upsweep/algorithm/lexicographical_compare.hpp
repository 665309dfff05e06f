// Whether one range comes before another, as words do in a dictionary.
#pragma once

#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/algorithm/reply.hpp>
#include <upsweep/functional/order.hpp>
#include <upsweep/iterator/transform_iterator.hpp>
#include <upsweep/skeleton/find.hpp>

namespace upsweep {

template <device_iterator In, device_iterator Second, device_function Compare, ending... End>
auto lexicographical_compare(const In& first, const In& last, const Second& second,
                             const Second& second_last, const Compare& compare, const End&... end) {
  const std::uint64_t n = detail::length_of(first, last);
  const std::uint64_t second_n = detail::length_of(second, second_last);
  constexpr cl_uchar same = 0;
  constexpr cl_uchar earlier = 1;
  constexpr cl_uchar later = 2;
  const auto judge =
      upsweep::select(detail::precedes(compare, _1, _2), earlier,
                      upsweep::select(detail::precedes(compare, _2, _1), later, same));
  detail::reply reply(detail::yes_or_no, end...);
  detail::skeleton::find(detail::applying(judge, first, second), std::min(n, second_n), reply);
  const std::uint64_t or_else = n < second_n ? same : earlier;
  return reply.truth(
      [=](auto /*position*/, auto verdict) { return verdict == earlier || verdict == or_else; });
}

template <device_iterator In, device_iterator Second, ending... End>
auto lexicographical_compare(const In& first, const In& last, const Second& second,
                             const Second& second_last, const End&... end) {
  return upsweep::lexicographical_compare(first, last, second, second_last, less<>{}, end...);
}

UPSWEEP_RANGE_FORM(lexicographical_compare)
UPSWEEP_USAGE(lexicographical_compare, reads, "first, last, second, second_last[, compare]")

}  // namespace upsweep
