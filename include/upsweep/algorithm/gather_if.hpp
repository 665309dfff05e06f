// Gathers only where a stencil says so.
#pragma once

#include <upsweep/algorithm/scatter_if.hpp>
#include <upsweep/iterator/counting_iterator.hpp>

namespace upsweep {

/// `out[i] = input[map[i]]` where `predicate(stencil[i])` holds; by default, where that is not
/// zero. Other elements of the output stay as they are. Returns its end.
template <device_iterator Map, device_iterator Stencil, device_iterator In, device_output Out,
          device_function Predicate>
Out gather_if(const Map& map_first, const Map& map_last, const Stencil& stencil, const In& input,
              const Out& out, const Predicate& predicate, queue_ref queue = {}) {
  const std::uint64_t n = detail::length_of(map_first, map_last);
  detail::check_range(out, n, detail::access::write);
  const auto gathered =
      upsweep::make_permutation_iterator(input, detail::masked(map_first, stencil, predicate));
  upsweep::scatter_if(gathered, detail::after(gathered, n), counting_iterator<cl_long>(0), stencil,
                      out, predicate, queue);
  return detail::after(out, n);
}

template <device_iterator Map, device_iterator Stencil, device_iterator In, device_output Out>
Out gather_if(const Map& map_first, const Map& map_last, const Stencil& stencil, const In& input,
              const Out& out, queue_ref queue = {}) {
  return upsweep::gather_if(map_first, map_last, stencil, input, out, _1, queue);
}

UPSWEEP_RANGE_FORM(gather_if)
UPSWEEP_USAGE(gather_if, writes, "map_first, map_last, stencil, input, out[, predicate]")

}  // namespace upsweep
