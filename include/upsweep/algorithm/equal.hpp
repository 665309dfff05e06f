// Whether two ranges match element for element.
#pragma once

#include <upsweep/algorithm/mismatch.hpp>

namespace upsweep {

template <device_iterator In, device_iterator Second, device_function Equal, ending... End>
auto equal(const In& first, const In& last, const Second& second, const Equal& matches,
           const End&... end) {
  return detail::holds_nowhere(!detail::trace<2>(matches), detail::length_of(first, last),
                               detail::reply(detail::yes_or_no, end...), first, second);
}

template <device_iterator In, device_iterator Second, ending... End>
auto equal(const In& first, const In& last, const Second& second, const End&... end) {
  return upsweep::equal(first, last, second, equal_to<>{}, end...);
}

/// Ranges of different lengths are not equal.
template <device_iterator In, device_iterator Second, device_function Equal, ending... End>
auto equal(const In& first, const In& last, const Second& second, const Second& second_last,
           const Equal& matches, const End&... end) {
  if (detail::length_of(first, last) != detail::length_of(second, second_last)) {
    return detail::reply_no(end...);
  }
  return upsweep::equal(first, last, second, matches, end...);
}

template <device_iterator In, device_iterator Second, ending... End>
auto equal(const In& first, const In& last, const Second& second, const Second& second_last,
           const End&... end) {
  return upsweep::equal(first, last, second, second_last, equal_to<>{}, end...);
}

UPSWEEP_RANGE_FORM(equal)
UPSWEEP_USAGE(equal, reads, "first, last, second[, second_last][, equal]")

}  // namespace upsweep
