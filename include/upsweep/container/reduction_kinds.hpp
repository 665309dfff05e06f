// What each reduction of an array computes.
//
// A kind has an operator `op`; `terms<T>()`, the functions of an element that are totalled;
// `finish<T>(totals...)`, the expression of its result; and `of_nothing<T>()`.
#pragma once

#include <limits>
#include <upsweep/functional/math.hpp>

namespace upsweep::detail {

/// The type in which `T`s are summed. Integers take 64 bits.
template <class T, class Number = common_t<T>>
using summed_t = std::conditional_t<
    !std::is_integral_v<Number>, Number,
    std::conditional_t<std::is_unsigned_v<Number> && !std::is_same_v<Number, bool>, std::uint64_t,
                       std::int64_t>>;

/// The total of the elements themselves.
template <class Op>
struct plain_kind {
  using op = Op;

  template <class T>
  static auto terms() {
    return std::tuple<argument<0>>();
  }
  template <class T>
  static auto finish(const auto& total) {
    return total;
  }
  template <class T>
  static T of_nothing() {
    fail<invalid_argument>("an empty array has no least or greatest value");
  }
};

template <class Op, int OfNothing>
struct with_identity : plain_kind<Op> {
  template <class T>
  static T of_nothing() {
    return T(OfNothing);
  }
};

/// The root of the sum of squares, by Blue's method: tiny, ordinary and huge elements have a sum
/// each, scaled by a power of two at which it can neither overflow nor underflow.
struct euclidean_kind : with_identity<plus_op, 0> {
  /// Two to the power of these eighths of `T`'s exponent range.
  template <class T>
  static consteval T power(int eighths) {
    const int exponent = std::numeric_limits<T>::max_exponent / 8 * eighths;
    T value = 1;
    for (int step = 0; step < exponent; ++step) value *= 2;
    for (int step = 0; step > exponent; --step) value /= 2;
    return value;
  }

  template <class T>
  static auto terms() {
    const auto square = [](const auto& x) { return make_node(square_op{}, x); };
    const auto is_tiny = lambda::fabs(_1) < power<T>(-3);
    const auto is_huge = lambda::fabs(_1) > power<T>(2);
    // Selecting comes first, since a CPU is slow at products that underflow. A NaN is ordinary.
    return std::tuple(square(upsweep::select(is_tiny, _1, T(0)) * power<T>(5)),
                      square(upsweep::select(is_tiny, T(0), upsweep::select(is_huge, T(0), _1))),
                      square(upsweep::select(is_huge, _1, T(0)) * power<T>(-5)));
  }

  template <class T>
  static auto finish(const auto& tiny, const auto& ordinary, const auto& huge) {
    constexpr T down = power<T>(-5);
    return upsweep::select(huge > T(0), lambda::sqrt(huge + ordinary * down * down) * power<T>(5),
                           upsweep::select(ordinary == T(0), lambda::sqrt(tiny) * down,
                                           lambda::sqrt(ordinary + tiny * down * down)));
  }

 private:
  using square_op = operation<common_rule, "$0 * $0">;
};

}  // namespace upsweep::detail
