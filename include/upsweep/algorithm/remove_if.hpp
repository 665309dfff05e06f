// Moves the elements that fail a predicate to the front.
#pragma once

#include <upsweep/algorithm/remove_copy_if.hpp>

namespace upsweep {

/// Keeps their order, and returns their end.
///
///     x.erase(remove_if(x, _1 < 0), x.end());
template <mutable_iterator It, device_function Predicate, ending... End>
auto remove_if(const It& first, const It& last, const Predicate& unwanted, const End&... end) {
  return upsweep::remove_copy_if(first, last, first, unwanted, end...);
}

UPSWEEP_RANGE_FORM(remove_if)
UPSWEEP_USAGE(remove_if, changes, "first, last, predicate")

}  // namespace upsweep
