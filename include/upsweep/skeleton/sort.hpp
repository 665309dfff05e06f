// Sorts a range in place, stably: by radix if the order compares numbers, and else by merging.
#pragma once

#include <upsweep/functional/members.hpp>
#include <upsweep/functional/sort_order.hpp>
#include <upsweep/iterator/counting_iterator.hpp>
#include <upsweep/iterator/permutation_iterator.hpp>
#include <upsweep/iterator/transform_iterator.hpp>
#include <upsweep/iterator/zip_iterator.hpp>
#include <upsweep/skeleton/map.hpp>
#include <upsweep/skeleton/merge_sort.hpp>
#include <upsweep/skeleton/radix_sort_serial.hpp>
#include <upsweep/skeleton/radix_sort_shared.hpp>

namespace upsweep::detail::skeleton {

/// Every kernel is built and all memory is taken before the first write.
inline void run_sort(arguments& bound, std::uint64_t n, std::uint64_t segments,
                     const sort_traits& kind, const typed_hooks& hooks, queue_ref queue) {
  kernel_call call(bound, queue);
  guard_items(call);
  const sort_call sort{call, kind, hooks, n, segments};
  const workspace& work = call.work();
  // A segment needs this many items to be worth launches of its own.
  const std::uint64_t huge =
      work.tuned.serial ? 1 << 17 : std::max<std::uint64_t>(1 << 20, work.traits.units << 15);
  const bool by_radix = kind.key_bits != 0 && (segments == 0 || sort.mean_length() >= huge);
  // A CPU builds the route that it does not take too, so that a new length builds nothing.
  if (work.tuned.serial && kind.key_bits != 0 && segments != 0) {
    if (by_radix) {
      merge_sort(sort).prepare();
    } else {
      prepare_serial_radix_sort(sort);
    }
  }
  if (by_radix && work.tuned.serial) return run_serial_radix_sort(sort);
  if (by_radix && fits_shared_radix_sort(sort)) return run_shared_radix_sort(sort);
  merge_sort(sort).run();
}

/// Items larger than this move only once: their keys are sorted with their positions.
inline constexpr std::size_t largest_moved_item = 32;

template <class It, class Compare, class Projection>
void sort(const It& first, std::uint64_t n, const Compare& compare, const Projection& projection,
          queue_ref queue);

/// Calls `use(positions)` with the positions of `n` keys, at least one, in sorted order.
template <class Index, class Keys, class Compare, class Use>
void with_sorted_positions(const Keys& keys, std::uint64_t n, const Compare& compare,
                           const command_queue& queue, Use use) {
  using item = std::tuple<value_of<Keys>, Index>;
  const temporary room(queue.state(), n, sizeof(item));
  const buffer_iterator<item> items(room.memory(), 0);
  skeleton::map(upsweep::make_zip_iterator(keys, counting_iterator<Index>(0)), n, items, queue);
  skeleton::sort(items, n, compare, upsweep::get<0>(), queue);
  use(applying(upsweep::get<1>(), items));
}

template <class It, class Compare, class Key>
void sort_by_positions(const It& first, std::uint64_t n, const Compare& compare, const Key& key,
                       queue_ref queue) {
  arguments bound;
  bound.range(first, n, access::write);
  kernel_call call(bound, queue);
  refuse_overlaps(call);
  const command_queue& chosen = call.chosen_queue();
  const buffer_iterator<value_of<It>> copy(call.scratch(n, sizeof(value_of<It>)), 0);
  const auto gather = [&](const auto& positions) {
    skeleton::map(first, n, copy, chosen);
    skeleton::map(upsweep::make_permutation_iterator(copy, positions), n, first, chosen);
  };
  if (n <= UINT32_MAX)
    return with_sorted_positions<cl_uint>(applying(key, first), n, compare, chosen, gather);
  with_sorted_positions<cl_ulong>(applying(key, first), n, compare, chosen, gather);
}

/// `order` is a `keyed_order` or a `compared_order`.
template <class It, class Order>
void sort(const It& first, std::uint64_t n, const Order& order, queue_ref queue) {
  if (n == 0) return;
  if constexpr (Order::key_bits != 0 && sizeof(value_of<It>) > largest_moved_item) {
    sort_by_positions(first, n, less<>{}, order.bits, queue);
  } else {
    const sort_job<It, Order> job{first, order};
    arguments bound;
    job.bind(bound, n);
    const auto define = [&](program_text& program) { job.define(program); };
    if (n > 1) run_sort(bound, n, 0, job.traits, define, queue);
  }
}

template <class It, class Compare, class Projection>
void sort(const It& first, std::uint64_t n, const Compare& compare, const Projection& projection,
          queue_ref queue) {
  using item = value_of<It>;
  constexpr std::size_t key_bytes = sizeof(result_of<traced<1, Projection>, item>);
  // With a small projected key, a merge sort can go by positions too.
  if constexpr (sizeof(item) > largest_moved_item && key_bytes <= largest_moved_item / 2) {
    if (n != 0) sort_by_positions(first, n, compare, projection, queue);
  } else {
    with_sort_order<item>(compare, projection,
                          [&](const auto& order) { skeleton::sort(first, n, order, queue); });
  }
}

}  // namespace upsweep::detail::skeleton
