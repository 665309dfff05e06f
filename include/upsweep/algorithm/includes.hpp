// Whether a sorted range has all the elements of another, with as many copies.
#pragma once

#include <upsweep/algorithm/set_operation.hpp>
#include <upsweep/iterator/discard_iterator.hpp>

namespace upsweep {

template <device_iterator In, device_iterator Second, device_function Compare, ending... End>
auto includes(const In& first, const In& last, const Second& second, const Second& second_last,
              const Compare& compare, const End&... end) {
  const detail::skeleton::sized whole(first, last);
  const detail::skeleton::sized part(second, second_last);
  if (whole.size < part.size) return detail::reply_no(end...);
  constexpr detail::skeleton::set_rule missing{
      .first_only = true, .second_only = false, .both = false};
  detail::reply reply(detail::yes_or_no, end...);
  detail::skeleton::merge_by_rule(part, whole, discard_iterator(), detail::order_of(compare),
                                  &missing, reply);
  return reply.truth([](auto count) { return count == 0U; });
}

template <device_iterator In, device_iterator Second, ending... End>
auto includes(const In& first, const In& last, const Second& second, const Second& second_last,
              const End&... end) {
  return upsweep::includes(first, last, second, second_last, less<>{}, end...);
}

UPSWEEP_RANGE_FORM(includes)
UPSWEEP_USAGE(includes, reads, "first, last, second, second_last[, compare]")

}  // namespace upsweep
