// An exclusive scan of the results of a function.
#pragma once

#include <upsweep/algorithm/exclusive_scan.hpp>
#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/iterator/transform_iterator.hpp>

namespace upsweep {

/// `exclusive_scan` of `function(first[i])`, in one pass and with no temporary.
template <device_iterator In, device_output Out, value_argument T, device_function Op,
          device_function Function>
Out transform_exclusive_scan(const In& first, const In& last, const Out& out, const T& init,
                             const Op& op, const Function& function, queue_ref queue = {}) {
  const auto values = detail::applying(function, first);
  return upsweep::exclusive_scan(values, values + (last - first), out, init, op, queue);
}

UPSWEEP_HOST_FORM(transform_exclusive_scan, scan)
UPSWEEP_RANGE_FORM(transform_exclusive_scan)
UPSWEEP_USAGE(transform_exclusive_scan, writes, "first, last, out, init, op, function")

}  // namespace upsweep
