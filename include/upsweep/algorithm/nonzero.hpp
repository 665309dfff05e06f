// Finds the positions of the elements that are not zero.
#pragma once

#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/algorithm/reply.hpp>
#include <upsweep/iterator/routine.hpp>
#include <upsweep/kernel/routines.hpp>
#include <upsweep/skeleton/compact.hpp>

namespace upsweep {
namespace detail {

/// The greatest `Index` marks a zero, so only indices pass through the skeleton.
template <class Index, class In, class Out>
void write_nonzero(const In& first, std::uint64_t n, const Out& out, skeleton::answer& count) {
  const auto is_nonzero = detail::applying(_1 != value_of<In>{}, first);
  const auto indices = routine<kernels::index_if, Index>(
      own_range<std::remove_const_t<decltype(is_nonzero)>>{is_nonzero});
  skeleton::compact<false>(indices, n, _2 != std::numeric_limits<Index>::max(), out, count);
}

}  // namespace detail

/// Writes their indices in order, and returns the end of the output, which need hold only those.
/// A NaN is not zero, and -0 is.
///
///     0 7 0 0 3 gives 1 4
template <device_iterator In, device_output Out, ending... End>
auto nonzero(const In& first, const In& last, const Out& out, const End&... end) {
  const std::uint64_t n = detail::length_of(first, last);
  if (n > 0) detail::require_positions<Out>(n);
  detail::reply reply(n, end...);
  if (n <= UINT32_MAX) {
    detail::write_nonzero<cl_uint>(first, n, out, reply);
  } else {
    detail::write_nonzero<cl_ulong>(first, n, out, reply);
  }
  return reply.position(out);
}

UPSWEEP_RANGE_FORM(nonzero)
UPSWEEP_USAGE(nonzero, writes, "first, last, out")

}  // namespace upsweep
