// Reads elements at the indices that a map gives.
#pragma once

#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/iterator/permutation_iterator.hpp>
#include <upsweep/skeleton/map.hpp>

namespace upsweep {

/// `out[i] = input[map[i]]`. An index that is negative, or past the end of the input's container,
/// reads zeros. Returns the end of the output.
template <device_iterator Map, device_iterator In, device_output Out>
Out gather(const Map& map_first, const Map& map_last, const In& input, const Out& out,
           queue_ref queue = {}) {
  const std::uint64_t n = detail::length_of(map_first, map_last);
  detail::skeleton::map(upsweep::make_permutation_iterator(input, map_first), n, out, queue);
  return detail::after(out, n);
}

UPSWEEP_RANGE_FORM(gather)
UPSWEEP_USAGE(gather, writes, "map_first, map_last, input, out")

}  // namespace upsweep
