// Scatters only where a stencil says so.
#pragma once

#include <upsweep/algorithm/scatter.hpp>
#include <upsweep/iterator/transform_iterator.hpp>

namespace upsweep {

namespace detail {

/// The indices of `map`, but out of range where `predicate(stencil[i])` fails.
template <class Map, class Stencil, class Predicate>
auto masked(const Map& map, const Stencil& stencil, const Predicate& predicate) {
  static_assert(std::is_integral_v<value_of<Map>>, "upsweep: indices must be integers");
  return applying(upsweep::select(compose(predicate, _2), upsweep::cast<cl_long>(_1), cl_long{-1}),
                  map, stencil);
}

}  // namespace detail

/// `out[map[i]] = first[i]` where `predicate(stencil[i])` holds; by default, where that is not
/// zero.
template <device_iterator In, device_iterator Map, device_iterator Stencil, device_output Out,
          device_function Predicate>
void scatter_if(const In& first, const In& last, const Map& map, const Stencil& stencil,
                const Out& out, const Predicate& predicate, queue_ref queue = {}) {
  upsweep::scatter(first, last, detail::masked(map, stencil, predicate), out, queue);
}

template <device_iterator In, device_iterator Map, device_iterator Stencil, device_output Out>
void scatter_if(const In& first, const In& last, const Map& map, const Stencil& stencil,
                const Out& out, queue_ref queue = {}) {
  upsweep::scatter_if(first, last, map, stencil, out, _1, queue);
}

UPSWEEP_RANGE_FORM(scatter_if)
UPSWEEP_USAGE(scatter_if, writes, "first, last, map, stencil, out[, predicate]")

}  // namespace upsweep
