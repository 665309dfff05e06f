// Folds a range to one value with an associative operator.
#pragma once

#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/iterator/into.hpp>
#include <upsweep/stream/reduce.hpp>

namespace upsweep {

/// Folds `init` and the elements, keeping their order. The result has the type that
/// `op(init, element)` returns, so an `init` of `0` never narrows a sum.
///
///     float largest = reduce(x, -INFINITY, max<float>{});
template <device_iterator In, value_argument T, device_function Op>
auto reduce(const In& first, const In& last, const T& init, const Op& op, queue_ref queue = {}) {
  using total = detail::total_of<In, Op, T, void>;
  const std::uint64_t n = detail::length_of(first, last);
  if (n == 0) return static_cast<typename total::value_type>(detail::plain(init));
  return total{first, n, init, op}.read(queue);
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
  using total = detail::total_of<In, Op, T, detail::value_of<decltype(target)>>;
  const std::uint64_t n = detail::length_of(first, last);
  if (n == 0) return detail::skeleton::write_value(init, target, queue);
  total{first, n, init, op}.write(target, queue);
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
  namespace skeleton = detail::skeleton;
  using total = detail::total_of<In, Op, skeleton::no_initial, skeleton::result_value_t<Result>>;
  skeleton::write_result(total{first, n, {}, op}, std::move(result), queue);
}

/// With `into`, an empty range gives zero, as it does without a result.
template <device_iterator In, detail::result_target Result>
void reduce(const In& first, const In& last, Result result, queue_ref queue = {}) {
  if constexpr (detail::is_destination<Result>) {
    upsweep::reduce(first, last, detail::value_of<In>{}, result, queue);
  } else {
    upsweep::reduce(first, last, std::move(result), plus<>{}, queue);
  }
}

UPSWEEP_HOST_FORM(reduce, fold)
UPSWEEP_RANGE_FORM(reduce)
UPSWEEP_USAGE(reduce, reads, "first, last[, init[, op]]")

}  // namespace upsweep
