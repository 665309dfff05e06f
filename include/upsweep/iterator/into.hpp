// Names the place on the device where a call leaves what it would have returned.
#pragma once

#include <upsweep/iterator/zip_iterator.hpp>

namespace upsweep {

/// With this before the queue, a call only enqueues and returns nothing. `target` is a scalar's
/// address or a device iterator. A position arrives there as an index.
///
///     scalar<int> kept;
///     copy_if(x, y.begin(), _1 > 0, into(&kept));
template <detail::device_target Target>
auto into(const Target& target) {
  return detail::destination<decltype(detail::target_of(target))>{detail::target_of(target)};
}

/// For a call with two results.
template <detail::device_target First, detail::device_target Second>
auto into(const First& first, const Second& second) {
  return upsweep::into(
      upsweep::make_zip_iterator(detail::target_of(first), detail::target_of(second)));
}

}  // namespace upsweep
