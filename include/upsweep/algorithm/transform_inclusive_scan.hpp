// An inclusive scan of the results of a function.
#pragma once

#include <upsweep/algorithm/inclusive_scan.hpp>
#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/iterator/transform_iterator.hpp>

namespace upsweep {

/// `inclusive_scan` of `function(first[i])`, in one pass and with no temporary.
template <device_iterator In, device_output Out, device_function Op, device_function Function>
Out transform_inclusive_scan(const In& first, const In& last, const Out& out, const Op& op,
                             const Function& function, queue_ref queue = {}) {
  const auto values = detail::applying(function, first);
  return upsweep::inclusive_scan(values, values + (last - first), out, op, queue);
}

template <device_iterator In, device_output Out, device_function Op, device_function Function,
          value_argument T>
Out transform_inclusive_scan(const In& first, const In& last, const Out& out, const Op& op,
                             const Function& function, const T& init, queue_ref queue = {}) {
  const auto values = detail::applying(function, first);
  return upsweep::inclusive_scan(values, values + (last - first), out, op, init, queue);
}

UPSWEEP_HOST_FORM(transform_inclusive_scan, scan)
UPSWEEP_RANGE_FORM(transform_inclusive_scan)
UPSWEEP_USAGE(transform_inclusive_scan, writes, "first, last, out, op, function[, init]")

}  // namespace upsweep
