// Folds a range to one value with an associative operator.
#pragma once

#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/iterator/expression_iterator.hpp>
#include <upsweep/skeleton/host_result.hpp>
#include <upsweep/skeleton/map.hpp>
#include <upsweep/skeleton/reduce.hpp>

namespace upsweep {
namespace detail {

template <class Fold, class In>
typename Fold::accumulator reduce_to_host(const Fold& folded, const In& first, std::uint64_t n,
                                          queue_ref queue) {
  const command_queue chosen = skeleton::queue_of(first, n, queue);
  return skeleton::host_result<typename Fold::accumulator>(
      chosen, [&](const auto& out) { skeleton::reduce(folded, n, out, chosen); });
}

template <class T, class Out>
void write_value(const T& value, const Out& out, queue_ref queue) {
  skeleton::map(detail::first_element(value), 1, out, queue);
}

}  // namespace detail

/// Folds `init` and the elements, keeping their order. The result has the type that
/// `op(init, element)` returns, so an `init` of `0` never narrows a sum.
///
///     float largest = reduce(x, -INFINITY, max<float>{});
template <device_iterator In, value_argument T, device_function Op>
auto reduce(const In& first, const In& last, const T& init, const Op& op, queue_ref queue = {}) {
  using fold = detail::skeleton::fold<In, Op, T, void>;
  const std::uint64_t n = detail::length_of(first, last);
  if (n == 0) return static_cast<typename fold::accumulator>(detail::plain(init));
  return detail::reduce_to_host(fold(first, init, op), first, n, queue);
}

template <device_iterator In, value_argument T>
auto reduce(const In& first, const In& last, const T& init, queue_ref queue = {}) {
  return upsweep::reduce(first, last, init, plus<>{}, queue);
}

template <device_iterator In>
auto reduce(const In& first, const In& last, queue_ref queue = {}) {
  return upsweep::reduce(first, last, detail::value_of<In>{}, queue);
}

/// The same into a device iterator or a scalar's address. The call only enqueues.
template <device_iterator In, value_argument T, device_function Op, detail::device_target Result>
void reduce(const In& first, const In& last, const T& init, const Op& op, const Result& result,
            queue_ref queue = {}) {
  const auto target = detail::target_of(result);
  using fold = detail::skeleton::fold<In, Op, T, detail::value_of<decltype(target)>>;
  const std::uint64_t n = detail::length_of(first, last);
  if (n == 0) return detail::write_value(init, target, queue);
  detail::skeleton::reduce(fold(first, init, op), n, target, queue);
}

template <device_iterator In, value_argument T, detail::device_target Result>
void reduce(const In& first, const In& last, const T& init, const Result& result,
            queue_ref queue = {}) {
  upsweep::reduce(first, last, init, plus<>{}, result, queue);
}

/// Folds the elements into `*result`, which an empty range leaves as it is. With a device iterator
/// or a scalar's address, the call only enqueues.
template <device_iterator In, detail::result_target Result, device_function Op>
void reduce(const In& first, const In& last, Result result, const Op& op, queue_ref queue = {}) {
  const std::uint64_t n = detail::length_of(first, last);
  if (n == 0) return;
  auto target = detail::target_of(std::move(result));
  using output = std::iter_value_t<decltype(target)>;
  const detail::skeleton::no_initial none;
  const detail::skeleton::fold<In, Op, detail::skeleton::no_initial, output> folded(first, none,
                                                                                    op);
  if constexpr (device_output<decltype(target)>) {
    detail::skeleton::reduce(folded, n, target, queue);
  } else {
    *target = static_cast<output>(detail::reduce_to_host(folded, first, n, queue));
  }
}

template <device_iterator In, detail::result_target Result>
void reduce(const In& first, const In& last, Result result, queue_ref queue = {}) {
  upsweep::reduce(first, last, std::move(result), plus<>{}, queue);
}

UPSWEEP_RANGE_FORM(reduce)

}  // namespace upsweep
