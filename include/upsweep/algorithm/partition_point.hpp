// Finds where the elements that satisfy a predicate end, in a partitioned range.
#pragma once

#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/algorithm/reply.hpp>
#include <upsweep/iterator/routine.hpp>
#include <upsweep/iterator/transform_iterator.hpp>
#include <upsweep/kernel/routines.hpp>
#include <upsweep/skeleton/partition_points.hpp>

namespace upsweep {

namespace detail {

/// A range with, for each of `values`, the partition point of `is_before(element, value)`.
template <class In, class Values, class Expression>
auto partition_points_of(const In& first, const In& last, const Values& values,
                         const Expression& is_before) {
  const std::uint64_t n = length_of(first, last);
  return routine<kernels::bounds, std::uint64_t>(
      own_range<Values>{values}, side_range<In>{first, n},
      hook_for<bool, value_of<In>, value_of<Values>>(is_before), number_part{n});
}

}  // namespace detail

template <device_iterator In, device_function Predicate, ending... End>
auto partition_point(const In& first, const In& last, const Predicate& predicate,
                     const End&... end) {
  const std::uint64_t n = detail::length_of(first, last);
  detail::reply reply(n, end...);
  detail::skeleton::partition_points(detail::applying(!detail::trace<1>(predicate), first), n, 1,
                                     reply);
  return reply.position(first);
}

UPSWEEP_RANGE_FORM(partition_point)
UPSWEEP_USAGE(partition_point, reads, "first, last, predicate")

}  // namespace upsweep
