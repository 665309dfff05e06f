// Whether the elements that satisfy a predicate all come before those that do not.
#pragma once

#include <upsweep/algorithm/adjacent_find.hpp>

namespace upsweep {

template <device_iterator In, device_function Predicate, ending... End>
auto is_partitioned(const In& first, const In& last, const Predicate& predicate,
                    const End&... end) {
  const auto out_of_turn = !detail::compose(predicate, _1) && detail::compose(predicate, _2);
  return detail::holds_nowhere(out_of_turn, detail::neighbours_in(detail::length_of(first, last)),
                               detail::reply(detail::yes_or_no, end...), first, first + 1);
}

UPSWEEP_RANGE_FORM(is_partitioned)
UPSWEEP_USAGE(is_partitioned, reads, "first, last, predicate")

}  // namespace upsweep
