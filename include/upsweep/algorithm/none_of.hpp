// Whether no element satisfies a predicate.
#pragma once

#include <upsweep/algorithm/find_if.hpp>

namespace upsweep {

template <device_iterator In, device_function Predicate, ending... End>
auto none_of(const In& first, const In& last, const Predicate& predicate, const End&... end) {
  return detail::holds_nowhere(predicate, detail::length_of(first, last),
                               detail::reply(detail::yes_or_no, end...), first);
}

UPSWEEP_RANGE_FORM(none_of)
UPSWEEP_USAGE(none_of, reads, "first, last, predicate")

}  // namespace upsweep
