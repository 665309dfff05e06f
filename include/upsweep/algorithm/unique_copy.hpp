// Copies the first element of each run of equal ones.
#pragma once

#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/algorithm/reply.hpp>
#include <upsweep/functional/trace.hpp>
#include <upsweep/iterator/facade.hpp>
#include <upsweep/skeleton/compact.hpp>

namespace upsweep {

/// Returns the end of the output.
template <device_iterator In, device_output Out, device_function Equal, ending... End>
auto unique_copy(const In& first, const In& last, const Out& out, const Equal& equal,
                 const End&... end) {
  const std::uint64_t n = detail::length_of(first, last);
  detail::reply reply(n, end...);
  detail::skeleton::compact<true>(first, n, !detail::trace<2>(equal), out, reply);
  return reply.position(out);
}

template <device_iterator In, device_output Out, ending... End>
auto unique_copy(const In& first, const In& last, const Out& out, const End&... end) {
  return upsweep::unique_copy(first, last, out, equal_to<>{}, end...);
}

UPSWEEP_RANGE_FORM(unique_copy)
UPSWEEP_USAGE(unique_copy, writes, "first, last, out[, equal]")

}  // namespace upsweep
