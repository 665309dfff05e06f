// Folds the products of two ranges from the left.
#pragma once

#include <upsweep/algorithm/accumulate.hpp>
#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/iterator/transform_iterator.hpp>

namespace upsweep {

/// `accumulate` of `product(first[i], second[i])` with `op`.
template <device_iterator In, device_iterator Second, value_argument T, device_function Op,
          device_function Product>
auto inner_product(const In& first, const In& last, const Second& second, const T& init,
                   const Op& op, const Product& product, queue_ref queue = {}) {
  const auto products = detail::applying(product, first, second);
  return upsweep::accumulate(products, products + (last - first), init, op, queue);
}

template <device_iterator In, device_iterator Second, value_argument T>
auto inner_product(const In& first, const In& last, const Second& second, const T& init,
                   queue_ref queue = {}) {
  return upsweep::inner_product(first, last, second, init, plus<>{}, multiplies<>{}, queue);
}

/// The same into a device iterator or a scalar's address. The call only enqueues.
template <device_iterator In, device_iterator Second, value_argument T, device_function Op,
          device_function Product, detail::device_target Result>
void inner_product(const In& first, const In& last, const Second& second, const T& init,
                   const Op& op, const Product& product, const Result& result,
                   queue_ref queue = {}) {
  const auto products = detail::applying(product, first, second);
  upsweep::accumulate(products, products + (last - first), init, op, result, queue);
}

template <device_iterator In, device_iterator Second, value_argument T,
          detail::device_target Result>
void inner_product(const In& first, const In& last, const Second& second, const T& init,
                   const Result& result, queue_ref queue = {}) {
  upsweep::inner_product(first, last, second, init, plus<>{}, multiplies<>{}, result, queue);
}

UPSWEEP_RANGE_FORM(inner_product)
UPSWEEP_USAGE(inner_product, reads, "first, last, second, init[, op, product]")

}  // namespace upsweep
