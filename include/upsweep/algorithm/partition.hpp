// Moves the elements that satisfy a predicate before the others.
#pragma once

#include <upsweep/algorithm/stable_partition.hpp>

namespace upsweep {

/// The same as `stable_partition`.
template <mutable_iterator It, device_function Predicate, ending... End>
auto partition(const It& first, const It& last, const Predicate& predicate, const End&... end) {
  return upsweep::stable_partition(first, last, predicate, end...);
}

UPSWEEP_RANGE_FORM(partition)
UPSWEEP_USAGE(partition, changes, "first, last, predicate")

}  // namespace upsweep
