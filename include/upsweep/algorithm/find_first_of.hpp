// Finds the first element that is one of a set.
#pragma once

#include <upsweep/algorithm/find_if.hpp>
#include <upsweep/iterator/counting_iterator.hpp>
#include <upsweep/iterator/lookup.hpp>
#include <upsweep/iterator/routine.hpp>
#include <upsweep/kernel/routines.hpp>

namespace upsweep {

/// Returns `last` if there is none. As in `std`, each element is compared with the whole set.
template <device_iterator In, device_iterator Second, device_function Equal, ending... End>
auto find_first_of(const In& first, const In& last, const Second& set_first, const Second& set_last,
                   const Equal& equal, const End&... end) {
  const std::uint64_t n = detail::length_of(first, last);
  const std::uint64_t m = detail::length_of(set_first, set_last);
  detail::reply reply(n, end...);
  if (m == 0) {
    reply.set(n);
    return reply.position(first);
  }
  if (m > 4096 && m > n && n <= detail::arguments::endless / m) {
    // Too few elements to keep a device busy with one each, so work-items take pairs instead.
    detail::check_range(first, n, detail::access::read);
    detail::check_range(set_first, m, detail::access::read);
    const auto pair_matches = detail::compose(equal, detail::element_at(first, _1 / m),
                                              detail::element_at(set_first, _1 % m));
    detail::first_where(pair_matches, n * m, reply, counting_iterator<std::uint64_t>(0));
    return reply.position(first, [=](auto pair) { return pair / m; });
  }
  const auto is_member = detail::routine<detail::kernels::membership, bool>(
      detail::own_range<In>{first}, detail::side_range<Second>{set_first, m},
      detail::hook_for<bool, detail::value_of<In>, detail::value_of<Second>>(
          detail::trace<2>(equal)),
      detail::number_part{m});
  detail::skeleton::find(is_member, n, reply);
  return reply.position(first);
}

template <device_iterator In, device_iterator Second, ending... End>
auto find_first_of(const In& first, const In& last, const Second& set_first, const Second& set_last,
                   const End&... end) {
  return upsweep::find_first_of(first, last, set_first, set_last, equal_to<>{}, end...);
}

UPSWEEP_RANGE_FORM(find_first_of)
UPSWEEP_USAGE(find_first_of, reads, "first, last, set_first, set_last[, equal]")

}  // namespace upsweep
