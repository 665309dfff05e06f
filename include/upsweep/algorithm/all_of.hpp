// Whether every element satisfies a predicate.
#pragma once

#include <upsweep/algorithm/none_of.hpp>

namespace upsweep {

template <device_iterator In, device_function Predicate, ending... End>
auto all_of(const In& first, const In& last, const Predicate& predicate, const End&... end) {
  return upsweep::none_of(first, last, !detail::trace<1>(predicate), end...);
}

UPSWEEP_RANGE_FORM(all_of)
UPSWEEP_USAGE(all_of, reads, "first, last, predicate")

}  // namespace upsweep
