// Folds a range to one value with an associative operator.
#pragma once

#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/iterator/into.hpp>
#include <upsweep/skeleton/host_result.hpp>
#include <upsweep/skeleton/reduce.hpp>
#include <upsweep/skeleton/write_result.hpp>

namespace upsweep {
namespace detail {

/// The fold of `n` elements, at least one, for the host or for the device.
template <class Fold, class In>
struct total_of {
  typename Fold::accumulator read(queue_ref queue) const {
    const command_queue chosen = skeleton::queue_of(first, n, queue);
    return skeleton::host_result<typename Fold::accumulator>(
        chosen, [&](const auto& out) { write(out, chosen); });
  }
  template <class Out>
  void write(const Out& out, queue_ref queue) const {
    skeleton::reduce(folded, n, out, queue);
  }

  const Fold& folded;
  const In& first;
  std::uint64_t n;
};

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
  return detail::total_of<fold, In>{fold(first, init, op), first, n}.read(queue);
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
  if (n == 0) return detail::skeleton::write_value(init, target, queue);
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
  namespace skeleton = detail::skeleton;
  using fold = skeleton::fold<In, Op, skeleton::no_initial, skeleton::result_value_t<Result>>;
  skeleton::write_result(detail::total_of<fold, In>{fold(first, {}, op), first, n},
                         std::move(result), queue);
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

UPSWEEP_RANGE_FORM(reduce)

}  // namespace upsweep
