// Finds the order of a range's elements, and leaves them where they are.
#pragma once

#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/skeleton/sort.hpp>

namespace upsweep {

/// Writes the elements' positions, in the order that a stable sort would put the elements in.
/// Returns the end of the output.
///
///     30 10 20 gives 1 2 0
template <device_iterator In, device_output Out, device_function Compare,
          device_function Projection>
Out argsort(const In& first, const In& last, const Out& out, const Compare& compare,
            const Projection& projection, queue_ref queue = {}) {
  using index = detail::element_for<std::uint64_t, Out>;
  const std::uint64_t n = detail::length_of(first, last);
  if (n == 0) return out;
  detail::require_positions<Out>(n);
  const auto keys = detail::applying(projection, first);
  const command_queue chosen = detail::skeleton::queue_of(keys, n, queue, out);
  detail::skeleton::with_sorted_positions<index>(
      keys, n, compare, chosen,
      [&](const auto& positions) { detail::skeleton::map(positions, n, out, chosen); });
  return detail::after(out, n);
}

template <device_iterator In, device_output Out, device_function Compare>
Out argsort(const In& first, const In& last, const Out& out, const Compare& compare,
            queue_ref queue = {}) {
  return upsweep::argsort(first, last, out, compare, identity<>{}, queue);
}

template <device_iterator In, device_output Out>
Out argsort(const In& first, const In& last, const Out& out, queue_ref queue = {}) {
  return upsweep::argsort(first, last, out, less<>{}, queue);
}

UPSWEEP_RANGE_FORM(argsort)
UPSWEEP_USAGE(argsort, writes, "first, last, out[, compare[, projection]]")

}  // namespace upsweep
