// Finds the first element that satisfies a predicate.
#pragma once

#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/algorithm/reply.hpp>
#include <upsweep/iterator/transform_iterator.hpp>
#include <upsweep/skeleton/find.hpp>

namespace upsweep {

namespace detail {

/// Answers with the first position below `n` at which `predicate(*ranges...)` holds, or `n`.
template <class Predicate, class... Ranges>
void first_where(const Predicate& predicate, std::uint64_t n, skeleton::answer& found,
                 const Ranges&... ranges) {
  const auto test = make_node(cast_op<bool>{}, trace<sizeof...(Ranges)>(predicate));
  skeleton::find(applying(test, ranges...), n, found);
}

/// Replies whether there is no such position.
template <class Predicate, class Reply, class... Ranges>
auto holds_nowhere(const Predicate& predicate, std::uint64_t n, Reply&& reply,
                   const Ranges&... ranges) {
  detail::first_where(predicate, n, reply, ranges...);
  return reply.truth([=](auto at) { return at == n; });
}

}  // namespace detail

/// Returns `last` if there is none. It stops soon after a match, but may test some later elements.
///
///     auto negative = find_if(x, _1 < 0);
template <device_iterator In, device_function Predicate, ending... End>
auto find_if(const In& first, const In& last, const Predicate& predicate, const End&... end) {
  const std::uint64_t n = detail::length_of(first, last);
  detail::reply reply(n, end...);
  detail::first_where(predicate, n, reply, first);
  return reply.position(first);
}

UPSWEEP_RANGE_FORM(find_if)
UPSWEEP_USAGE(find_if, reads, "first, last, predicate")

}  // namespace upsweep
