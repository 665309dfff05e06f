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

/// The same for their products, which are signed if either factor is.
template <class A, class B, class Sum = summed_t<common_t<A, B>>>
using product_t =
    std::conditional_t<std::is_integral_v<Sum> && (std::is_signed_v<A> || std::is_signed_v<B>),
                       std::int64_t, Sum>;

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

/// Two to the power of these sixteenths of `T`'s largest exponent, as source text.
template <class T, int Sixteenths>
struct power_of_two : lambda::expression_base {
  template <class...>
  using result = T;

  template <class...>
  static term emit(program_text& program) {
    return {format("(($0`)0x1p$1$2)", {program.name_of(type_of<T>()),
                                       std::numeric_limits<T>::max_exponent / 16 * Sixteenths,
                                       std::is_same_v<T, float> ? "f" : ""}),
            &type_of<T>(), true};
  }
  static void bind(arguments& /*bound*/) {}
};

/// The root of the sum of squares. That sum is taken at three scales, and where the plain one has
/// overflowed or may have underflowed, one of the others has not.
struct euclidean_kind : with_identity<plus_op, 0> {
  template <class T>
  static auto terms() {
    const auto square = [](const auto& x) {
      return make_node(operation<common_rule, "$0 * $0">{}, x);
    };
    // Some CPUs are slow at products that underflow. The floor adds nothing beside a huge sum.
    const auto raised = make_node(operation<common_rule, "$0 > $1 ? $0 : $1">{}, lambda::fabs(_1),
                                  power_of_two<T, 3>());
    return std::tuple(square(_1), square(_1 * up<T>), square(raised * down<T>));
  }

  template <class T>
  static auto finish(const auto& plain, const auto& scaled_up, const auto& scaled_down) {
    const auto is_tiny = plain < power_of_two<T, -8>();
    const auto is_huge = lambda::isinf(plain);
    return lambda::sqrt(
               upsweep::select(is_tiny, scaled_up, upsweep::select(is_huge, scaled_down, plain))) *
           upsweep::select(is_tiny, down<T>, upsweep::select(is_huge, up<T>, power_of_two<T, 0>()));
  }

 private:
  template <class T>
  static constexpr power_of_two<T, 10> up{};
  template <class T>
  static constexpr power_of_two<T, -10> down{};
};

}  // namespace upsweep::detail
