// OpenCL's built-in functions. Each name serves three ways: `sqrt<float>{}` is a functor,
// `upsweep::sqrt(_1)` an expression, and a plain `sqrt(x)` in a traced lambda is found by ADL.
#pragma once

#include <upsweep/functional/operators.hpp>

namespace upsweep {
namespace detail {

/// The functor for operands of type `T`, or of any type if `T` is `void`.
template <class Op, class T = void>
struct builtin_functor {
  template <class... Operands>
  requires some_expression<Operands...>
  constexpr auto operator()(const Operands&... operands) const {
    return make_node(std::conditional_t<std::is_void_v<T>, Op, typed_op<T, Op>>{}, operands...);
  }
};

// A NaN in either operand comes out; of two equal operands, the first does.
using min_op = operation<common_rule, "min($0, $1)", "$1 < $0 || $1 != $1 ? $1 : $0">;
using max_op = operation<common_rule, "max($0, $1)", "$0 < $1 || $1 != $1 ? $1 : $0">;

template <class Op, class... Operands>
struct builtin_call : node<Op, Operands...> {
  static_assert(sizeof...(Operands) > 1 ||
                    !(std::is_same_v<Op, min_op> || std::is_same_v<Op, max_op>),
                "upsweep: min and max take two operands. For an array's extreme value, call "
                "min_value or max_value.");

  builtin_call() = default;
  constexpr explicit builtin_call(const auto& first, const auto&... rest)
      : node<Op, Operands...>(Op{}, as_expression(first), as_expression(rest)...) {}
};

template <class Op, class... Ts>
struct builtin : builtin_functor<Op, Ts...> {};

template <class Op, expression First, expression... Rest>
struct builtin<Op, First, Rest...> : builtin_call<Op, First, Rest...> {
  using builtin_call<Op, First, Rest...>::builtin_call;
};

template <class T>
using expression_for = decltype(as_expression(std::declval<const T&>()));

using abs_op = operation<part_rule, "$0 < ($3)0 ? -$0 : $0", "fabs($0)", "abs">;

/// OpenCL's approximate functions exist for `float` only.
template <class... Ts>
using single_t = std::conditional_t<is_vector_type<common_t<Ts...>>, common_t<Ts...>, float>;
template <class... Ts>
struct approximate_rule : without_lanes, signature<single_t<Ts...>> {};
template <class... Ts>
struct approximate_length_rule : without_lanes, signature<single_t<Ts...>, float> {};

/// `T`, a scalar or a vector, with components of type `Scalar`.
template <class T, class Scalar>
struct with_components : std::type_identity<Scalar> {};
template <class T, std::size_t N, class Scalar>
struct with_components<vector_type<T, N>, Scalar> : std::type_identity<vector_type<Scalar, N>> {};

template <class... Ts>
struct unsigned_rule
    : signature<common_t<Ts...>,
                typename with_components<common_t<Ts...>, std::make_unsigned_t<typename scalar_of<
                                                              common_t<Ts...>>::type>>::type> {};

template <class T, class Operand = typename floating_rule<T>::operand>
struct to_exponent : without_lanes,
                     signature<Operand, typename with_components<Operand, int>::type> {};
template <class... Ts>
struct exponent_rule : to_exponent<Ts...> {};

/// A function of a floating-point number and an `int`.
template <pattern Name>
struct exponent_op {
  template <class... Ts>
  using result = typename exponent_rule<first_of<Ts...>>::operand;

  template <class X, class N>
  static term emit(program_text& program, std::span<const term> operands) {
    using exponent = typename converted<N, typename exponent_rule<X>::result>::type;
    return {
        format("$0($1, $2)", {+Name.text, convert(program, operands[0], type_of<result<X>>()).code,
                              convert(program, operands[1], type_of<exponent>()).code}),
        &type_of<result<X>>()};
  }
};
using ldexp_op = exponent_op<"ldexp">;
using pown_op = exponent_op<"pown">;
using rootn_op = exponent_op<"rootn">;

}  // namespace detail

// The second guide keeps `sqrt(sqrt(x))` from being taken for a copy.
#define UPSWEEP_BUILTIN(name)                                            \
  template <class... Ts>                                                 \
  struct name : detail::builtin<detail::name##_op, Ts...> {              \
    using detail::builtin<detail::name##_op, Ts...>::builtin;            \
  };                                                                     \
  template <class... Ts>                                                 \
  name(Ts...) -> name<detail::expression_for<Ts>...>;                    \
  template <detail::expression... Ts>                                    \
  name(name<Ts...>) -> name<name<Ts...>>;                                \
  namespace lambda {                                                     \
  template <class... Ts>                                                 \
  requires detail::some_expression<Ts...> && detail::found_by_adl<Ts...> \
  constexpr auto name(const Ts&... operands) {                           \
    return detail::make_node(detail::name##_op{}, operands...);          \
  }                                                                      \
  }

#define UPSWEEP_OPERATION(name, ...)        \
  namespace detail {                        \
  using name##_op = operation<__VA_ARGS__>; \
  }                                         \
  UPSWEEP_BUILTIN(name)
#define UPSWEEP_FLOATING(name, operands) UPSWEEP_OPERATION(name, floating_rule, "", #name operands)
#define UPSWEEP_ALSO_COMPLEX(name, operands) \
  UPSWEEP_OPERATION(name, floating_rule, "", #name operands, #name)
#define UPSWEEP_INTEGER(name, operands) UPSWEEP_OPERATION(name, common_rule, #name operands, "")
#define UPSWEEP_NATIVE(name, operands) \
  UPSWEEP_OPERATION(native_##name, approximate_rule, "", "native_" #name operands)

UPSWEEP_BUILTIN(min)
UPSWEEP_BUILTIN(max)
UPSWEEP_BUILTIN(abs)
UPSWEEP_OPERATION(clamp, common_rule, "clamp($0, $1, $2)", "$0 < $1 ? $1 : $2 < $0 ? $2 : $0")

UPSWEEP_FLOATING(acos, "($0)")
UPSWEEP_FLOATING(acosh, "($0)")
UPSWEEP_FLOATING(acospi, "($0)")
UPSWEEP_FLOATING(asin, "($0)")
UPSWEEP_FLOATING(asinh, "($0)")
UPSWEEP_FLOATING(asinpi, "($0)")
UPSWEEP_FLOATING(atan, "($0)")
UPSWEEP_FLOATING(atanh, "($0)")
UPSWEEP_FLOATING(atanpi, "($0)")
UPSWEEP_FLOATING(cbrt, "($0)")
UPSWEEP_FLOATING(ceil, "($0)")
UPSWEEP_ALSO_COMPLEX(cosh, "($0)")
UPSWEEP_FLOATING(cospi, "($0)")
UPSWEEP_FLOATING(degrees, "($0)")
UPSWEEP_FLOATING(erf, "($0)")
UPSWEEP_FLOATING(erfc, "($0)")
UPSWEEP_ALSO_COMPLEX(exp, "($0)")
UPSWEEP_FLOATING(exp10, "($0)")
UPSWEEP_FLOATING(exp2, "($0)")
UPSWEEP_FLOATING(expm1, "($0)")
UPSWEEP_FLOATING(fabs, "($0)")
UPSWEEP_FLOATING(floor, "($0)")
UPSWEEP_FLOATING(lgamma, "($0)")
UPSWEEP_ALSO_COMPLEX(log, "($0)")
UPSWEEP_ALSO_COMPLEX(log10, "($0)")
UPSWEEP_FLOATING(log1p, "($0)")
UPSWEEP_FLOATING(log2, "($0)")
UPSWEEP_FLOATING(logb, "($0)")
UPSWEEP_FLOATING(radians, "($0)")
UPSWEEP_FLOATING(rint, "($0)")
UPSWEEP_FLOATING(round, "($0)")
UPSWEEP_FLOATING(rsqrt, "($0)")
UPSWEEP_FLOATING(sign, "($0)")
UPSWEEP_ALSO_COMPLEX(sinh, "($0)")
UPSWEEP_FLOATING(sinpi, "($0)")
UPSWEEP_ALSO_COMPLEX(sqrt, "($0)")
UPSWEEP_ALSO_COMPLEX(tanh, "($0)")
UPSWEEP_FLOATING(tanpi, "($0)")
UPSWEEP_FLOATING(tgamma, "($0)")
UPSWEEP_FLOATING(trunc, "($0)")
UPSWEEP_FLOATING(atan2, "($0, $1)")
UPSWEEP_FLOATING(atan2pi, "($0, $1)")
UPSWEEP_FLOATING(copysign, "($0, $1)")
UPSWEEP_FLOATING(fdim, "($0, $1)")
UPSWEEP_FLOATING(fmax, "($0, $1)")
UPSWEEP_FLOATING(fmin, "($0, $1)")
UPSWEEP_FLOATING(fmod, "($0, $1)")
UPSWEEP_FLOATING(hypot, "($0, $1)")
UPSWEEP_FLOATING(maxmag, "($0, $1)")
UPSWEEP_FLOATING(minmag, "($0, $1)")
UPSWEEP_FLOATING(nextafter, "($0, $1)")
UPSWEEP_ALSO_COMPLEX(pow, "($0, $1)")
UPSWEEP_FLOATING(powr, "($0, $1)")
UPSWEEP_FLOATING(remainder, "($0, $1)")
UPSWEEP_FLOATING(fma, "($0, $1, $2)")
UPSWEEP_FLOATING(mad, "($0, $1, $2)")
UPSWEEP_FLOATING(mix, "($0, $1, $2)")
UPSWEEP_FLOATING(smoothstep, "($0, $1, $2)")

UPSWEEP_BUILTIN(ldexp)
UPSWEEP_BUILTIN(pown)
UPSWEEP_BUILTIN(rootn)
UPSWEEP_OPERATION(ilogb, exponent_rule, "", "ilogb($0)")

UPSWEEP_NATIVE(cos, "($0)")
UPSWEEP_NATIVE(exp, "($0)")
UPSWEEP_NATIVE(exp10, "($0)")
UPSWEEP_NATIVE(exp2, "($0)")
UPSWEEP_NATIVE(log, "($0)")
UPSWEEP_NATIVE(log10, "($0)")
UPSWEEP_NATIVE(log2, "($0)")
UPSWEEP_NATIVE(recip, "($0)")
UPSWEEP_NATIVE(rsqrt, "($0)")
UPSWEEP_NATIVE(sin, "($0)")
UPSWEEP_NATIVE(sqrt, "($0)")
UPSWEEP_NATIVE(tan, "($0)")
UPSWEEP_NATIVE(divide, "($0, $1)")
UPSWEEP_NATIVE(powr, "($0, $1)")

UPSWEEP_OPERATION(abs_diff, unsigned_rule, "abs_diff($0, $1)", "")
UPSWEEP_INTEGER(clz, "($0)")
UPSWEEP_INTEGER(popcount, "($0)")
UPSWEEP_INTEGER(add_sat, "($0, $1)")
UPSWEEP_INTEGER(hadd, "($0, $1)")
UPSWEEP_OPERATION(mul24, arithmetic_rule, "mul24($0, $1)", "")
UPSWEEP_INTEGER(mul_hi, "($0, $1)")
UPSWEEP_INTEGER(rhadd, "($0, $1)")
UPSWEEP_INTEGER(sub_sat, "($0, $1)")
UPSWEEP_OPERATION(mad24, arithmetic_rule, "mad24($0, $1, $2)", "")
UPSWEEP_INTEGER(mad_hi, "($0, $1, $2)")
UPSWEEP_INTEGER(mad_sat, "($0, $1, $2)")

UPSWEEP_OPERATION(isfinite, floating_test_rule, "", "isfinite($0)", "isfinite")
UPSWEEP_OPERATION(isinf, floating_test_rule, "", "isinf($0)", "isinf")
UPSWEEP_OPERATION(isnan, floating_test_rule, "", "isnan($0)", "isnan")
UPSWEEP_OPERATION(isnormal, floating_test_rule, "", "isnormal($0)")
UPSWEEP_OPERATION(signbit, floating_test_rule, "", "signbit($0)")
UPSWEEP_OPERATION(isequal, floating_test_rule, "", "isequal($0, $1)")
UPSWEEP_OPERATION(isnotequal, floating_test_rule, "", "isnotequal($0, $1)")
UPSWEEP_OPERATION(isgreater, floating_test_rule, "", "isgreater($0, $1)")
UPSWEEP_OPERATION(isgreaterequal, floating_test_rule, "", "isgreaterequal($0, $1)")
UPSWEEP_OPERATION(isless, floating_test_rule, "", "isless($0, $1)")
UPSWEEP_OPERATION(islessequal, floating_test_rule, "", "islessequal($0, $1)")
UPSWEEP_OPERATION(islessgreater, floating_test_rule, "", "islessgreater($0, $1)")
UPSWEEP_OPERATION(isordered, floating_test_rule, "", "isordered($0, $1)")
UPSWEEP_OPERATION(isunordered, floating_test_rule, "", "isunordered($0, $1)")

// In PoCL's vector forms, one huge lane spoils the others.
UPSWEEP_OPERATION(sin, scalar_form_rule, "", "sin($0)", "sin")
UPSWEEP_OPERATION(cos, scalar_form_rule, "", "cos($0)", "cos")
UPSWEEP_OPERATION(tan, scalar_form_rule, "", "tan($0)", "tan")
// The specification's formula, since Intel's vector form treats NaN differently.
UPSWEEP_OPERATION(step, floating_rule, "", "$1 < $0 ? ($3)0 : ($3)1")

UPSWEEP_OPERATION(normalize, scalar_form_rule, "", "normalize($0)")
UPSWEEP_OPERATION(cross, scalar_form_rule, "", "cross($0, $1)")
UPSWEEP_OPERATION(length, geometric_rule, "", "length($0)")
UPSWEEP_OPERATION(distance, geometric_rule, "", "distance($0, $1)")
UPSWEEP_OPERATION(fast_normalize, approximate_rule, "", "fast_normalize($0)")
UPSWEEP_OPERATION(fast_length, approximate_length_rule, "", "fast_length($0)")
UPSWEEP_OPERATION(fast_distance, approximate_length_rule, "", "fast_distance($0, $1)")

namespace detail {
using dot_op = operation<geometric_rule, "", "dot($0, $1)">;
}

// Of two arrays, `dot` is a reduction. So it is no class, and its functor is `dot<T>()`.
namespace lambda {
/// OpenCL C's `dot` of two vectors: a functor, or with operands an expression.
template <class T = void>
constexpr detail::builtin_functor<detail::dot_op, T> dot() {
  return {};
}

template <class A, class B>
requires detail::some_expression<A, B> &&
    (!detail::array_operand<A> || !detail::array_operand<B>)constexpr auto dot(const A& a,
                                                                               const B& b) {
  return detail::make_node(detail::dot_op{}, a, b);
}
}  // namespace lambda
using lambda::dot;

#undef UPSWEEP_NATIVE
#undef UPSWEEP_INTEGER
#undef UPSWEEP_ALSO_COMPLEX
#undef UPSWEEP_FLOATING
#undef UPSWEEP_OPERATION
#undef UPSWEEP_BUILTIN

}  // namespace upsweep
