// Sorts a range in place, stably: by radix if the order compares numbers, and else by merging.
#pragma once

#include <upsweep/functional/sort_order.hpp>
#include <upsweep/skeleton/merge_sort.hpp>
#include <upsweep/skeleton/radix_sort_serial.hpp>
#include <upsweep/skeleton/radix_sort_shared.hpp>

namespace upsweep::detail::skeleton {

/// Every kernel is built and all memory is taken before the first write.
inline void run_sort(arguments& bound, std::uint64_t n, const sort_traits& kind,
                     const typed_hooks& hooks, queue_ref queue) {
  kernel_call call(bound, queue);
  refuse_overlaps(call);
  const workspace& work = call.work();
  if (kind.key_bits != 0 && work.tuned.serial) return run_serial_radix_sort(call, n, kind, hooks);
  if (kind.key_bits == 0 || n > shared_radix_sort::most_items ||
      !shared_radix_sort::fits(work, kind)) {
    return merge_sort(call, n, kind, hooks).run();
  }
  shared_radix_sort(call, n, kind, hooks).run();
}

/// `order` is a `keyed_order` or a `compared_order`.
template <class It, class Order>
void sort(const It& first, std::uint64_t n, const Order& order, queue_ref queue) {
  if (n == 0) return;
  const sort_job<It, Order> job{first, order};
  arguments bound;
  job.bind(bound, n);
  const auto define = [&](program_text& program) { job.define(program); };
  if (n > 1) run_sort(bound, n, job.traits, define, queue);
}

template <class It, class Compare, class Projection>
void sort(const It& first, std::uint64_t n, const Compare& compare, const Projection& projection,
          queue_ref queue) {
  with_sort_order<value_of<It>>(compare, projection,
                                [&](const auto& order) { skeleton::sort(first, n, order, queue); });
}

}  // namespace upsweep::detail::skeleton
