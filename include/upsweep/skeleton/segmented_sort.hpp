// Sorts each segment of a range in place, stably.
#pragma once

#include <upsweep/functional/sort_order.hpp>
#include <upsweep/skeleton/merge_sort.hpp>

namespace upsweep::detail::skeleton {

inline void run_segmented_sort(arguments& bound, std::uint64_t limit, std::uint64_t segments,
                               const sort_traits& kind, const typed_hooks& hooks, queue_ref queue) {
  kernel_call call(bound, queue);
  refuse_overlaps(call);
  call.protect_inputs();
  merge_sort(call, limit, kind, hooks, segments).run();
}

/// The offsets are on the device, so only the items that exist bound the work here.
template <class It, class Offsets, class Compare, class Projection>
void segmented_sort(const It& first, const Offsets& offsets, const Offsets& offsets_last,
                    const Compare& compare, const Projection& projection, queue_ref queue) {
  static_assert(std::is_integral_v<value_of<Offsets>>, "upsweep: offsets must be integers");
  const std::uint64_t bounds = length_of(offsets, offsets_last);
  if (bounds < 2) return;
  with_sort_order<value_of<It>>(compare, projection, [&]<class Order>(const Order& order) {
    const sort_job<It, Order> job{first, order};
    arguments bound;
    const std::uint64_t limit = job.bind_all(bound);
    bound.range(offsets, bounds, access::look_around);
    const auto define = [&](program_text& program) {
      job.define(program);
      define_reader<cl_long>(program, "offsets", offsets);
    };
    if (limit > 1) run_segmented_sort(bound, limit, bounds - 1, job.traits, define, queue);
  });
}

}  // namespace upsweep::detail::skeleton
