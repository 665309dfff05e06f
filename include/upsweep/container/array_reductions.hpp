// Sums, norms, extreme values and tests of any array expression, each in one pass and with no
// temporary.
#pragma once

#include <upsweep/container/reduction.hpp>
#include <upsweep/container/reduction_kinds.hpp>
#include <upsweep/container/scalar.hpp>

namespace upsweep {
namespace detail {

template <class Values>
using element_t = element_of_array<expression_for<Values>>;

/// As `abs`, but an integer's is unsigned, so that the least one has one too.
template <class Values>
auto magnitudes(const Values& values) {
  if constexpr (is_floating<common_t<element_t<Values>>>) {
    return lambda::abs(values);
  } else {
    return lambda::abs_diff(+values, 0);
  }
}

/// Calls `run(queue, reductions...)`, for reductions that may be followed by a queue.
template <class Run, class... Arguments>
auto with_queue_first(const Run& run, const Arguments&... arguments) {
  if constexpr ((lazy_reduction<Arguments> && ...)) {
    return run(queue_ref(), arguments...);
  } else {
    constexpr std::size_t last = sizeof...(Arguments) - 1;
    const auto all = std::tie(arguments...);
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
      static_assert((lazy_reduction<std::tuple_element_t<I, std::tuple<Arguments...>>> && ...),
                    "upsweep: in_one_pass takes the reductions of upsweep::lazy");
      return run(std::get<last>(all), std::get<I>(all)...);
    }
    (std::make_index_sequence<last>());
  }
}

}  // namespace detail

/// The reductions below, not yet run: for `in_one_pass`, or to be assigned to a `scalar`.
namespace lazy {

template <detail::array_operand X>
auto sum(const X& x) {
  return detail::reduction_of<detail::with_identity<detail::plus_op, 0>,
                              detail::summed_t<detail::element_t<X>>>(x);
}

template <detail::array_operand X, detail::array_operand Y>
auto dot(const X& x, const Y& y) {
  using product = detail::product_t<detail::element_t<X>, detail::element_t<Y>>;
  static_assert(detail::real_or_complex<product>,
                "upsweep: dot of two arrays takes numbers. For the dot product of each pair of "
                "vector-typed elements, write upsweep::dot<>()(x, y).");
  return lazy::sum(upsweep::cast<product>(x) * upsweep::cast<product>(y));
}

template <detail::array_operand X>
auto norm_1(const X& x) {
  return lazy::sum(detail::magnitudes(x));
}

template <detail::array_operand X>
auto norm_2(const X& x) {
  using real = typename detail::floating_rule<detail::element_t<X>>::operand;
  static_assert(detail::real_or_complex<real>, "upsweep: norm_2 takes an array of numbers");
  if constexpr (detail::complex_number<real>) {
    return lazy::norm_2(lambda::abs(x));
  } else {
    return detail::reduction_of<detail::euclidean_kind, real>(x);
  }
}

template <detail::array_operand X>
auto norm_inf(const X& x) {
  const auto sizes = detail::magnitudes(x);
  return detail::reduction_of<detail::with_identity<detail::max_op, 0>,
                              detail::summed_t<detail::element_t<decltype(sizes)>>>(sizes);
}

template <detail::array_operand X>
auto min_value(const X& x) {
  return detail::reduction_of<detail::plain_kind<detail::min_op>,
                              detail::common_t<detail::element_t<X>>>(x);
}

template <detail::array_operand X>
auto max_value(const X& x) {
  return detail::reduction_of<detail::plain_kind<detail::max_op>,
                              detail::common_t<detail::element_t<X>>>(x);
}

template <detail::array_operand X>
auto any(const X& mask) {
  return detail::reduction_of<detail::with_identity<detail::max_op, 0>, bool>(mask);
}

template <detail::array_operand X>
auto all(const X& mask) {
  return detail::reduction_of<detail::with_identity<detail::min_op, 1>, bool>(mask);
}

template <detail::array_operand X>
auto count(const X& mask) {
  return lazy::sum(upsweep::cast<bool>(mask));
}

}  // namespace lazy

// Each returns its value, or writes it to `*result`. With a scalar's address or a device iterator,
// the call only enqueues.
#define UPSWEEP_REDUCTION(name)                                    \
  template <detail::array_operand X>                               \
  auto name(const X& x, queue_ref queue = {}) {                    \
    return lazy::name(x).read(queue);                              \
  }                                                                \
  template <detail::array_operand X, detail::result_target Result> \
  void name(const X& x, Result result, queue_ref queue = {}) {     \
    lazy::name(x).write_to(std::move(result), queue);              \
  }
UPSWEEP_REDUCTION(sum)
UPSWEEP_REDUCTION(norm_1)
UPSWEEP_REDUCTION(norm_2)
UPSWEEP_REDUCTION(norm_inf)
UPSWEEP_REDUCTION(min_value)
UPSWEEP_REDUCTION(max_value)
UPSWEEP_REDUCTION(any)
UPSWEEP_REDUCTION(all)
#undef UPSWEEP_REDUCTION

template <detail::array_operand X>
auto count(const X& mask, queue_ref queue = {}) {
  return lazy::count(mask).read(queue);
}

template <detail::array_operand X, detail::result_target Result>
void count(const X& mask, Result result, queue_ref queue = {}) {
  detail::check_counter(result, mask.size());
  lazy::count(mask).write_to(std::move(result), queue);
}

template <detail::array_operand X, detail::array_operand Y>
auto dot(const X& x, const Y& y, queue_ref queue = {}) {
  return lazy::dot(x, y).read(queue);
}

template <detail::array_operand X, detail::array_operand Y, detail::result_target Result>
void dot(const X& x, const Y& y, Result result, queue_ref queue = {}) {
  lazy::dot(x, y).write_to(std::move(result), queue);
}

/// Runs reductions of arrays of one length in a single launch, and returns a tuple of their values.
/// A queue may follow them.
///
///     auto [low, high] = in_one_pass(lazy::min_value(x), lazy::max_value(x));
template <detail::lazy_reduction First, class... Rest>
auto in_one_pass(const First& first, const Rest&... rest) {
  return detail::with_queue_first(
      [](queue_ref queue, const auto&... each) { return detail::read_results(queue, each...); },
      first, rest...);
}

/// The same into scalars, without waiting.
///
///     in_one_pass(std::tie(low, high), lazy::min_value(x), lazy::max_value(x));
template <class... Ts, detail::lazy_reduction First, class... Rest>
void in_one_pass(const std::tuple<scalar<Ts>&...>& results, const First& first,
                 const Rest&... rest) {
  const auto targets = std::apply(
      [](scalar<Ts>&... result) { return upsweep::make_zip_iterator(result.as_target()...); },
      results);
  const auto write = [&](queue_ref queue, const auto&... each) {
    static_assert(sizeof...(Ts) == sizeof...(each),
                  "upsweep: in_one_pass needs one scalar for each reduction");
    detail::write_results(targets, queue, each.template widened_to<Ts>()...);
  };
  detail::with_queue_first(write, first, rest...);
}

}  // namespace upsweep
