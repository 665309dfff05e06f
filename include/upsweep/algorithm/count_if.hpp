// Counts the elements that satisfy a predicate.
#pragma once

#include <upsweep/algorithm/transform_reduce.hpp>

namespace upsweep {

///     auto positive = count_if(x, _1 > 0);
template <device_iterator In, device_function Predicate>
std::ptrdiff_t count_if(const In& first, const In& last, const Predicate& predicate,
                        queue_ref queue = {}) {
  const std::uint64_t n = detail::length_of(first, last);

  constexpr std::uint64_t most_at_once = std::uint64_t{1} << 31;  // 32-bit totals are faster
  detail::check_range(first, n, detail::access::read);
  std::ptrdiff_t count = 0;
  for (std::uint64_t done = 0; done < n; done += most_at_once) {
    count += upsweep::transform_reduce(
        detail::after(first, done), detail::after(first, std::min(n, done + most_at_once)),
        cl_uint{0}, plus<>{}, detail::satisfies(predicate, _1), queue);
  }
  return count;
}

/// The same into a device iterator or a scalar's address. The call only enqueues.
template <device_iterator In, device_function Predicate, detail::device_target Result>
void count_if(const In& first, const In& last, const Predicate& predicate, const Result& result,
              queue_ref queue = {}) {
  detail::check_counter(result, detail::length_of(first, last));
  const auto matches = detail::applying(detail::satisfies(predicate, _1), first);
  upsweep::reduce(matches, matches + (last - first), std::int64_t{0}, result, queue);
}

UPSWEEP_RANGE_FORM(count_if)
UPSWEEP_USAGE(count_if, reads, "first, last, predicate")

}  // namespace upsweep
