// Sorts each of the segments that a range of offsets marks out.
#pragma once

#include <upsweep/iterator/usage.hpp>
#include <upsweep/skeleton/segmented_sort.hpp>

namespace upsweep {

/// Sorts the keys from `offsets[s]` up to `offsets[s + 1]`, stably, for each `s`. `keys` is an
/// iterator or a range. Offsets that fall, or pass the end of that range or of the iterator's
/// container, leave the keys in an unspecified order.
///
///     keys 3 1 2 9 0 with offsets 0 3 3 5 become 1 2 3 0 9
template <detail::skeleton::segmented_keys Keys, device_iterator Offsets, device_function Compare>
void segmented_sort(Keys&& keys, const Offsets& offsets_first, const Offsets& offsets_last,
                    const Compare& compare, queue_ref queue = {}) {
  namespace skeleton = detail::skeleton;
  skeleton::segmented_sort(skeleton::start_of(keys), skeleton::length_bound(keys), offsets_first,
                           offsets_last, compare, identity<>{}, queue);
}

template <detail::skeleton::segmented_keys Keys, device_iterator Offsets>
void segmented_sort(Keys&& keys, const Offsets& offsets_first, const Offsets& offsets_last,
                    queue_ref queue = {}) {
  upsweep::segmented_sort(keys, offsets_first, offsets_last, less<>{}, queue);
}

/// The offsets may be a range too.
template <detail::skeleton::segmented_keys Keys, any_range Offsets, class... Rest>
void segmented_sort(Keys&& keys, Offsets&& offsets, const Rest&... rest) {
  upsweep::segmented_sort(keys, std::ranges::begin(offsets), std::ranges::end(offsets), rest...);
}

UPSWEEP_USAGE(segmented_sort, changes_by_ranges, "keys, offsets[, compare]")

}  // namespace upsweep
