// Applies a function to each element of one range, or of two.
#pragma once

#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/iterator/transform_iterator.hpp>
#include <upsweep/skeleton/staging.hpp>
#include <upsweep/stream/host_form.hpp>

namespace upsweep {

/// `out[i] = function(first[i])`. Returns the end of the output, which may be the input.
///
///     transform(x, y.begin(), _1 * gain + 1.f);
template <device_iterator In, device_output Out, device_function Function>
Out transform(const In& first, const In& last, const Out& out, const Function& function,
              queue_ref queue = {}) {
  const std::uint64_t n = detail::length_of(first, last);
  detail::skeleton::map(detail::applying(function, first), n, out, queue);
  return detail::after(out, n);
}

/// `out[i] = function(first[i], second[i])`.
template <device_iterator In, device_iterator Second, device_output Out, device_function Function>
Out transform(const In& first, const In& last, const Second& second, const Out& out,
              const Function& function, queue_ref queue = {}) {
  const std::uint64_t n = detail::length_of(first, last);
  detail::skeleton::map(detail::applying(function, first, second), n, out, queue);
  return detail::after(out, n);
}

UPSWEEP_HOST_FORM(transform, map)
UPSWEEP_RANGE_FORM(transform)
UPSWEEP_USAGE(transform, writes, "first, last, [second,] out, function")

}  // namespace upsweep
