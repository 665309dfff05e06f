// Writes elements at the indices that a map gives.
#pragma once

#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/iterator/permutation_iterator.hpp>
#include <upsweep/skeleton/map.hpp>

namespace upsweep {

/// `out[map[i]] = first[i]`. An index that is negative, or past the end of the output's container,
/// writes nothing. Where an index repeats, it is not known which element stays.
template <device_iterator In, device_iterator Map, device_output Out>
void scatter(const In& first, const In& last, const Map& map, const Out& out,
             queue_ref queue = {}) {
  detail::skeleton::map(first, detail::length_of(first, last),
                        upsweep::make_permutation_iterator(out, map), queue);
}

UPSWEEP_RANGE_FORM(scatter)
UPSWEEP_USAGE(scatter, writes, "first, last, map, out")

}  // namespace upsweep
