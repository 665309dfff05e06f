// Whether some element satisfies a predicate.
#pragma once

#include <upsweep/algorithm/find_if.hpp>

namespace upsweep {

template <device_iterator In, device_function Predicate, ending... End>
auto any_of(const In& first, const In& last, const Predicate& predicate, const End&... end) {
  const std::uint64_t n = detail::length_of(first, last);
  detail::reply reply(detail::yes_or_no, end...);
  detail::first_where(predicate, n, reply, first);
  return reply.truth([=](auto at) { return at != n; });
}

UPSWEEP_RANGE_FORM(any_of)
UPSWEEP_USAGE(any_of, reads, "first, last, predicate")

}  // namespace upsweep
