// Moves the elements that satisfy a predicate before the others, keeping the order of both.
#pragma once

#include <upsweep/algorithm/partition_copy.hpp>
#include <upsweep/iterator/counting_iterator.hpp>
#include <upsweep/iterator/lookup.hpp>
#include <upsweep/skeleton/map.hpp>

namespace upsweep {

/// Returns where the others start. They pass through a temporary as long as the range.
template <mutable_iterator It, device_function Predicate, ending... End>
auto stable_partition(const It& first, const It& last, const Predicate& predicate,
                      const End&... end) {
  const std::uint64_t n = detail::length_of(first, last);
  detail::reply reply(n, end...);
  if (n == 0) return reply.position(first);
  using element = detail::value_of<It>;
  const command_queue& queue = reply.queue_for(n, first);
  const detail::temporary room(queue.state(), n, sizeof(element));
  const buffer_iterator<element> others(room.memory(), 0);
  detail::split_by(first, n, first, others, predicate, reply);
  if constexpr (detail::waits_with<End...>) {
    detail::skeleton::map(others, n - reply[0], reply.position(first), queue);
  } else {
    const auto kept = detail::on_device(reply);
    const auto joined = upsweep::select(_1 < kept, _2, detail::element_at(others, _1 - kept));
    detail::skeleton::map(detail::applying(joined, counting_iterator<std::uint64_t>(0), first), n,
                          first, queue);
  }
  return reply.position(first);
}

UPSWEEP_RANGE_FORM(stable_partition)
UPSWEEP_USAGE(stable_partition, changes, "first, last, predicate")

}  // namespace upsweep
