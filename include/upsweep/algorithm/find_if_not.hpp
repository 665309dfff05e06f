// Finds the first element that fails a predicate.
#pragma once

#include <upsweep/algorithm/find_if.hpp>

namespace upsweep {

/// Returns `last` if there is none.
template <device_iterator In, device_function Predicate, ending... End>
auto find_if_not(const In& first, const In& last, const Predicate& predicate, const End&... end) {
  return upsweep::find_if(first, last, !detail::trace<1>(predicate), end...);
}

UPSWEEP_RANGE_FORM(find_if_not)
UPSWEEP_USAGE(find_if_not, reads, "first, last, predicate")

}  // namespace upsweep
