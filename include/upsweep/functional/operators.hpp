// C++'s operators on expressions, and `select` and `cast`, which stand in for `?:` and casts.
#pragma once

#include <upsweep/functional/operation.hpp>

namespace upsweep {
namespace detail {

template <class A, class B>
struct shared_members;

/// The type that two alternatives, or the two sides of `==`, are brought to.
template <class A, class B>
constexpr auto shared_type() {
  if constexpr (!std::is_same_v<A, B> && (real_or_complex<A> || is_vector_type<A>)) {
    return std::type_identity<common_t<A, B>>{};
  } else if constexpr (!std::is_same_v<A, B> && is_tuple<A> && converts<B, A>()) {
    return std::type_identity<typename shared_members<A, B>::type>{};
  } else {
    return std::type_identity<typename converted<B, A>::type>{};
  }
}
template <class A, class B>
using shared_t = typename decltype(shared_type<A, B>())::type;

template <template <class...> class Tuple, class... As, template <class...> class Other,
          class... Bs>
struct shared_members<Tuple<As...>, Other<Bs...>> {
  using type = Tuple<shared_t<As, Bs>...>;
};

/// `==` and `!=` work on every device type, so that anything can be a key.
template <bool Equal>
struct equality_op {
  template <class... Ts>
  using result = std::enable_if_t<check_arity<2, sizeof...(Ts)>(), bool>;

  template <class A, class B = A>
  static term emit(program_text& program, std::span<const term> operands) {
    using shared = shared_t<A, B>;
    const device_type& type =
        type_of<std::conditional_t<std::is_same_v<shared, half>, float, shared>>();
    if (has_lanes(type)) {
      return emit_operation(program, Equal ? "$0 == $1" : "$0 != $1", operands, type,
                            type_of<bool>(), true);
    }
    const std::string equal =
        equality(program, convert(program, operands[0], type), convert(program, operands[1], type));
    return {format(Equal ? "TEST($0)" : "TEST(!$0)", {equal}), &type_of<bool>()};
  }
};

struct select_op {
  template <class Condition, class A, class B>
  struct checked : converted<Condition, bool> {
    using type = shared_t<A, B>;
  };
  template <class... Ts>
  using result = typename checked<Ts...>::type;

  template <class... Ts>
  static term emit(program_text& program, std::span<const term> operands) {
    const device_type& type = type_of<result<Ts...>>();
    const term condition = convert(program, operands[0], type_of<bool>());
    const term a = convert(program, operands[1], type);
    const term b = convert(program, operands[2], type);
    return {
        format("CHOOSE`($0, $1, $2, $3)", {mask_name(type.size), condition.code, a.code, b.code}),
        &type, condition.lanewise && a.lanewise && b.lanewise};
  }
};

/// Evaluates its first operand, then gives its second.
struct comma_op {
  template <class... Ts>
  using result = std::tuple_element_t<1, std::tuple<Ts...>>;

  template <class...>
  static term emit(program_text& /*program*/, std::span<const term> operands) {
    return {format("((void)$0, $1)", {operands[0].code, operands[1].code}), operands[1].type};
  }
};

using plus_op = operation<arithmetic_rule, "$0 + $1", "$0 + $1", "add">;
using minus_op = operation<arithmetic_rule, "$0 - $1", "$0 - $1", "subtract">;
using multiplies_op = operation<arithmetic_rule, "$0 * $1", "$0 * $1", "multiply">;
using divides_op = operation<arithmetic_rule, "$0 / $1", "$0 / $1", "divide">;
using modulus_op = operation<arithmetic_rule, "$0 % $1", "">;
using bit_and_op = operation<arithmetic_rule, "$0 & $1", "">;
using bit_or_op = operation<arithmetic_rule, "$0 | $1", "">;
using bit_xor_op = operation<arithmetic_rule, "$0 ^ $1", "">;
using shift_left_op = operation<shift_rule, "$0 << $1", "">;
using shift_right_op = operation<shift_rule, "$0 >> $1", "">;
using equal_to_op = equality_op<true>;
using not_equal_to_op = equality_op<false>;
using less_op = operation<comparison_rule, "$0 < $1">;
using less_equal_op = operation<comparison_rule, "$0 <= $1">;
using greater_op = operation<comparison_rule, "$0 > $1">;
using greater_equal_op = operation<comparison_rule, "$0 >= $1">;
using logical_and_op = operation<logical_rule, "$0 && $1">;
using logical_or_op = operation<logical_rule, "$0 || $1">;
using logical_not_op = operation<logical_rule, "!$0">;
using negate_op = operation<arithmetic_rule, "-$0", "-$0", "negate">;
using promote_op = operation<arithmetic_rule, "+$0", "+$0", "same">;
using bit_not_op = operation<arithmetic_rule, "~$0", "">;

template <class Op>
requires std::is_same_v<Op, logical_and_op> || std::is_same_v<Op, logical_or_op> ||
    std::is_same_v<Op, logical_not_op>
inline constexpr bool is_logical<Op> = true;

template <class T>
concept host_testable = verdict<T> || device_scalar<T>;

/// In `p != nullptr && *p == x`, the operator stays C++'s own, which can skip its right side.
template <class A, class B>
concept short_circuits = (host_testable<A> && !own_operand<B>) ||
                         (host_testable<B> && !own_operand<A>);

/// Classes derived from one container keep its own comparisons.
template <class A, class B>
concept derived_containers =
    std::is_same_v<typename A::container_type, typename B::container_type> &&
    !(std::is_same_v<A, typename A::container_type> && std::is_same_v<A, B>);

template <class Value>
constexpr void check_assigned() {
  static_assert(!std::is_same_v<Value, bool>,
                "upsweep: a host bool cannot be assigned to an array, since `flag && x == y` would "
                "compare whole containers. Write `flag & (x == y)`, or assign 0 or 1.");
}

/// A container, slice or scalar, to which an assignment is a statement that runs at once.
template <class T>
concept statement_target =
    own_operand<std::remove_cvref_t<T>> && !expression<std::remove_cvref_t<T>>;

}  // namespace detail

namespace lambda {

#define UPSWEEP_UNARY(symbol, name)                   \
  template <detail::own_operand A>                    \
  constexpr auto operator symbol(const A& a) {        \
    return detail::make_node(detail::name##_op{}, a); \
  }
#define UPSWEEP_BINARY(symbol, name, unless)                                           \
  template <class A, class B>                                                          \
  requires(detail::some_expression<A, B> && !(unless)) constexpr auto operator symbol( \
      const A& a, const B& b) {                                                        \
    return detail::make_node(detail::name##_op{}, a, b);                               \
  }
#define UPSWEEP_COMPARISON(symbol, name) \
  UPSWEEP_BINARY(symbol, name, (detail::derived_containers<A, B>))
#define UPSWEEP_LOGICAL(symbol, name) UPSWEEP_BINARY(symbol, name, (detail::short_circuits<A, B>))
#define UPSWEEP_COMPOUND(symbol, name)                                                        \
  UPSWEEP_BINARY(symbol, name, false)                                                         \
  template <detail::expression A, class B>                                                    \
  constexpr auto operator symbol##=(const A& a, const B& b) {                                 \
    return detail::assign(a, a symbol b);                                                     \
  }                                                                                           \
  template <detail::statement_target A, detail::operand B>                                    \
  A operator symbol##=(A&& a, const B& b) {                                                   \
    if constexpr (detail::array_operand<std::remove_cvref_t<A>>) detail::check_assigned<B>(); \
    a = a symbol b;                                                                           \
    return std::forward<A>(a);                                                                \
  }

UPSWEEP_UNARY(-, negate)
UPSWEEP_UNARY(+, promote)
UPSWEEP_UNARY(~, bit_not)
UPSWEEP_UNARY(!, logical_not)
UPSWEEP_COMPARISON(==, equal_to)
UPSWEEP_COMPARISON(!=, not_equal_to)
UPSWEEP_COMPARISON(<, less)
UPSWEEP_COMPARISON(<=, less_equal)
UPSWEEP_COMPARISON(>, greater)
UPSWEEP_COMPARISON(>=, greater_equal)
UPSWEEP_LOGICAL(&&, logical_and)
UPSWEEP_LOGICAL(||, logical_or)
UPSWEEP_COMPOUND(+, plus)
UPSWEEP_COMPOUND(-, minus)
UPSWEEP_COMPOUND(*, multiplies)
UPSWEEP_COMPOUND(/, divides)
UPSWEEP_COMPOUND(%, modulus)
UPSWEEP_COMPOUND(&, bit_and)
UPSWEEP_COMPOUND(|, bit_or)
UPSWEEP_COMPOUND(^, bit_xor)
UPSWEEP_COMPOUND(<<, shift_left)
UPSWEEP_COMPOUND(>>, shift_right)

#undef UPSWEEP_COMPOUND
#undef UPSWEEP_LOGICAL
#undef UPSWEEP_COMPARISON
#undef UPSWEEP_BINARY
#undef UPSWEEP_UNARY

/// C++'s own comma would drop the first of `(_1 += 1, _1 *= 2)` without a word.
template <detail::expression A, detail::expression B>
constexpr auto operator,(const A& a, const B& b) {
  return detail::make_node(detail::comma_op{}, a, b);
}

/// `condition ? a : b`. It takes host values too, so one generic lambda can run on both sides.
template <class Condition, class A, class B>
constexpr auto select(const Condition& condition, const A& a, const B& b) {
  if constexpr (device_value<Condition> && device_value<A> && device_value<B>) {
    using result = detail::shared_t<A, B>;
    return condition ? static_cast<result>(a) : static_cast<result>(b);
  } else {
    static_assert(
        !std::is_same_v<Condition, bool> || !(detail::array_operand<A> || detail::array_operand<B>),
        "upsweep: a host bool cannot select between arrays, since `flag && x == y` would "
        "compare whole containers. Write `flag & (x == y)`, or use `if`.");
    return detail::make_node(detail::select_op{}, condition, a, b);
  }
}

/// `static_cast<T>(value)`, for an expression or a host value.
template <device_value T, class From>
constexpr auto cast(const From& value) {
  if constexpr (device_value<From>) {
    return static_cast<T>(value);
  } else {
    return detail::make_node(detail::cast_op<T>{}, value);
  }
}

}  // namespace lambda

using lambda::cast;
using lambda::select;

/// A functor that converts its argument to `T`.
template <device_value T>
struct convert {
  constexpr auto operator()(const auto& value) const { return upsweep::cast<T>(value); }
};

}  // namespace upsweep
