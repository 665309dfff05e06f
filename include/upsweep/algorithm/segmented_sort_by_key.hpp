// Sorts the keys of each segment, and moves their values with them.
#pragma once

#include <upsweep/functional/members.hpp>
#include <upsweep/iterator/zip_iterator.hpp>
#include <upsweep/skeleton/segmented_sort.hpp>

namespace upsweep {

/// As `segmented_sort`. Each value has the position of its key.
template <mutable_iterator Keys, mutable_iterator Values, device_iterator Offsets,
          device_function Compare>
void segmented_sort_by_key(const Keys& keys, const Values& values, const Offsets& offsets_first,
                           const Offsets& offsets_last, const Compare& compare,
                           queue_ref queue = {}) {
  detail::skeleton::segmented_sort(upsweep::make_zip_iterator(keys, values), offsets_first,
                                   offsets_last, compare, upsweep::get<0>(), queue);
}

template <mutable_iterator Keys, mutable_iterator Values, device_iterator Offsets>
void segmented_sort_by_key(const Keys& keys, const Values& values, const Offsets& offsets_first,
                           const Offsets& offsets_last, queue_ref queue = {}) {
  upsweep::segmented_sort_by_key(keys, values, offsets_first, offsets_last, less<>{}, queue);
}

/// The offsets may be a range.
template <mutable_iterator Keys, mutable_iterator Values, any_range Offsets, class... Rest>
void segmented_sort_by_key(const Keys& keys, const Values& values, Offsets&& offsets,
                           const Rest&... rest) {
  upsweep::segmented_sort_by_key(keys, values, std::ranges::begin(offsets),
                                 std::ranges::end(offsets), rest...);
}

/// So may the keys.
template <any_range Keys, class... Rest>
void segmented_sort_by_key(Keys&& keys, const Rest&... rest) {
  upsweep::segmented_sort_by_key(std::ranges::begin(keys), rest...);
}

}  // namespace upsweep
