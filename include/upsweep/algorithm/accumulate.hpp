// Folds a range from the left.
#pragma once

#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/algorithm/reduce.hpp>
#include <upsweep/skeleton/left_fold.hpp>

namespace upsweep {

/// With a built-in associative operator, this is `reduce`. With any other it is the strict left
/// fold, which runs in one work-item and is slow.
template <device_iterator In, value_argument T, device_function Op>
auto accumulate(const In& first, const In& last, const T& init, const Op& op,
                queue_ref queue = {}) {
  using folding = detail::fold_operator<Op, detail::plain_t<T>, detail::value_of<In>>;
  if constexpr (folding::is_builtin) {
    return upsweep::reduce(first, last, init, op, queue);
  } else {
    using accumulator = typename folding::accumulator;
    const std::uint64_t n = detail::length_of(first, last);
    if (n == 0) return static_cast<accumulator>(detail::plain(init));
    const command_queue chosen = detail::skeleton::queue_of(first, n, queue);
    return detail::skeleton::host_result<accumulator>(chosen, [&](const auto& out) {
      detail::skeleton::left_fold<accumulator>(first, n, init, op, out, chosen);
    });
  }
}

template <device_iterator In, value_argument T>
auto accumulate(const In& first, const In& last, const T& init, queue_ref queue = {}) {
  return upsweep::accumulate(first, last, init, plus<>{}, queue);
}

/// The same into a device iterator or a scalar's address. The call only enqueues.
template <device_iterator In, value_argument T, device_function Op, detail::device_target Result>
void accumulate(const In& first, const In& last, const T& init, const Op& op, const Result& result,
                queue_ref queue = {}) {
  const auto target = detail::target_of(result);
  using folding = detail::fold_operator<Op, detail::plain_t<T>, detail::value_of<In>,
                                        detail::value_of<decltype(target)>>;
  if constexpr (folding::is_builtin) {
    upsweep::reduce(first, last, init, op, target, queue);
  } else {
    const std::uint64_t n = detail::length_of(first, last);
    if (n == 0) return detail::skeleton::write_value(init, target, queue);
    detail::skeleton::left_fold<typename folding::accumulator>(first, n, init, op, target, queue);
  }
}

template <device_iterator In, value_argument T, detail::device_target Result>
void accumulate(const In& first, const In& last, const T& init, const Result& result,
                queue_ref queue = {}) {
  upsweep::reduce(first, last, init, result, queue);
}

UPSWEEP_RANGE_FORM(accumulate)
UPSWEEP_USAGE(accumulate, reads, "first, last, init[, op]")

}  // namespace upsweep
