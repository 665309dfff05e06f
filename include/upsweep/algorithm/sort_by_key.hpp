// Sorts keys, and moves their values with them.
#pragma once

#include <upsweep/algorithm/sort.hpp>
#include <upsweep/functional/members.hpp>
#include <upsweep/iterator/zip_iterator.hpp>

namespace upsweep {

/// Orders the keys by `compare`, stably, and gives each value the place of its key.
///
///     keys 2 1 2 0 and values a b c d become 0 1 2 2 and d b a c
template <mutable_iterator Keys, mutable_iterator Values, device_function Compare>
void sort_by_key(const Keys& first, const Keys& last, const Values& values, const Compare& compare,
                 queue_ref queue = {}) {
  detail::skeleton::sort(upsweep::make_zip_iterator(first, values), detail::length_of(first, last),
                         compare, upsweep::get<0>(), queue);
}

template <mutable_iterator Keys, mutable_iterator Values>
void sort_by_key(const Keys& first, const Keys& last, const Values& values, queue_ref queue = {}) {
  upsweep::sort_by_key(first, last, values, less<>{}, queue);
}

UPSWEEP_RANGE_FORM(sort_by_key)
UPSWEEP_USAGE(sort_by_key, changes, "first, last, values[, compare]")

}  // namespace upsweep
