// Reduces the results of a function, in one pass and with no temporary.
#pragma once

#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/algorithm/reduce.hpp>
#include <upsweep/iterator/transform_iterator.hpp>

namespace upsweep {

/// `reduce` of `function(first[i])`.
///
///     float energy = transform_reduce(x, 0.f, plus<>{}, _1 * _1);
template <device_iterator In, value_argument T, device_function Op, device_function Function,
          ending... End>
auto transform_reduce(const In& first, const In& last, const T& init, const Op& op,
                      const Function& function, const End&... end) {
  const auto values = detail::applying(function, first);
  return upsweep::reduce(values, values + (last - first), init, op, end...);
}

/// `reduce` of `function(first[i], second[i])`.
template <device_iterator In, device_iterator Second, value_argument T, device_function Op,
          device_function Function, ending... End>
auto transform_reduce(const In& first, const In& last, const Second& second, const T& init,
                      const Op& op, const Function& function, const End&... end) {
  const auto values = detail::applying(function, first, second);
  return upsweep::reduce(values, values + (last - first), init, op, end...);
}

/// The dot product.
template <device_iterator In, device_iterator Second, value_argument T, ending... End>
auto transform_reduce(const In& first, const In& last, const Second& second, const T& init,
                      const End&... end) {
  return upsweep::transform_reduce(first, last, second, init, plus<>{}, multiplies<>{}, end...);
}

/// Into `*result`. As in Boost.Compute, these two forms take the function before the operator.
template <device_iterator In, detail::result_target Result, device_function Function,
          device_function Op>
void transform_reduce(const In& first, const In& last, Result result, const Function& function,
                      const Op& op, queue_ref queue = {}) {
  const auto values = detail::applying(function, first);
  upsweep::reduce(values, values + (last - first), std::move(result), op, queue);
}

template <device_iterator In, device_iterator Second, detail::result_target Result,
          device_function Function, device_function Op>
void transform_reduce(const In& first, const In& last, const Second& second, Result result,
                      const Function& function, const Op& op, queue_ref queue = {}) {
  const auto values = detail::applying(function, first, second);
  upsweep::reduce(values, values + (last - first), std::move(result), op, queue);
}

UPSWEEP_HOST_FORM(transform_reduce, fold)
UPSWEEP_RANGE_FORM(transform_reduce)
UPSWEEP_USAGE(transform_reduce, reads, "first, last, [second,] init, op, function")

}  // namespace upsweep
