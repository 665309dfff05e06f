// Rearranges a range into the next of its orders, as a dictionary would list them.
#pragma once

#include <upsweep/algorithm/is_sorted_until.hpp>
#include <upsweep/algorithm/partition_point.hpp>
#include <upsweep/algorithm/reverse.hpp>
#include <upsweep/iterator/counting_iterator.hpp>
#include <upsweep/iterator/lookup.hpp>
#include <upsweep/iterator/permutation_iterator.hpp>

namespace upsweep {
namespace detail {

// Both see the range backwards. Its elements are in order up to the one at `pivot`, which trades
// places with the first greater one. Those before it are then reversed.

/// With the pivot on the host, only the elements that change are touched.
template <class Back, class Compare>
void step_permutation(const Back& back, std::uint64_t n, std::uint64_t pivot,
                      const Compare& compare, queue_ref queue) {
  const Back at = detail::after(back, pivot);
  if (pivot < n) {
    const auto is_no_greater = !detail::precedes(compare, detail::element_of(at), _1);
    // A comparator that is no order could point at the pivot itself, but never past it.
    upsweep::swap_ranges(at, at + 1, upsweep::partition_point(back, at, is_no_greater, queue),
                         queue);
  }
  upsweep::reverse(at.base(), back.base(), queue);
}

/// With the last element in order on the device, each element is fetched from where it was.
template <class Back, class Compare>
void step_permutation(const Back& back, std::uint64_t n, const skeleton::answer& ordered,
                      const Compare& compare) {
  const counting_iterator<std::uint64_t> index(0);
  const auto pivot = detail::on_device(ordered) + 1U;
  const auto is_greater = detail::precedes(compare, detail::element_at(back, pivot), _2);
  skeleton::answer greater = ordered.sibling();
  skeleton::partition_points(
      detail::applying(_1 >= pivot || (pivot < n && is_greater), index, back), n, 1, greater);
  const auto partner = detail::on_device(greater);
  const auto mirrored = upsweep::select(_1 < pivot, pivot - 1U - _1, _1);
  const auto swapped =
      upsweep::select(_1 == pivot, partner, upsweep::select(_1 == partner, pivot, _1));
  const auto sources = detail::applying(swapped, detail::applying(mirrored, index));
  skeleton::map(upsweep::make_permutation_iterator(back, sources), n, back, ordered.queue());
}

}  // namespace detail

/// After the last order comes the first, and then the result is false.
template <mutable_iterator It, device_function Compare, ending... End>
auto next_permutation(const It& first, const It& last, const Compare& compare, const End&... end) {
  const std::uint64_t n = detail::length_of(first, last);
  detail::reply reply(detail::yes_or_no, end...);
  const std::uint64_t pairs = detail::neighbours_in(n);
  const reverse_iterator<It> back(detail::after(first, n));
  detail::first_where(detail::precedes(compare, _2, _1), pairs, reply, back, back + 1);
  if constexpr (detail::waits_with<End...>) {
    if (pairs > 0) detail::step_permutation(back, n, reply[0] + 1, compare, reply.queue());
  } else {
    if (pairs > 0) detail::step_permutation(back, n, reply, compare);
  }
  return reply.truth([=](auto at) { return at < pairs; });
}

template <mutable_iterator It, ending... End>
auto next_permutation(const It& first, const It& last, const End&... end) {
  return upsweep::next_permutation(first, last, less<>{}, end...);
}

UPSWEEP_RANGE_FORM(next_permutation)
UPSWEEP_USAGE(next_permutation, changes, "first, last[, compare]")

}  // namespace upsweep
