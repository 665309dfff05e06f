// The functions that take complex numbers apart, and build them. Those that also have a meaning for
// real numbers, such as `abs` and `exp`, are in math.hpp.
#pragma once

#include <upsweep/functional/math.hpp>

namespace upsweep {
namespace detail {

template <class... Ts>
using floating_part_rule = part_rule<typename floating_rule<Ts...>::operand>;

// The parts of a real number are those of `x + 0i`.
using real_op = operation<part_rule, "+$0", "+$0", "real">;
using imag_op = operation<part_rule, "($3)0", "($3)0", "imag">;
using norm_op = operation<part_rule, "$0 * $0", "$0 * $0", "norm">;
using arg_op = operation<floating_part_rule, "", "atan2(($3)0, $0)", "arg">;
using conj_op = operation<arithmetic_rule, "+$0", "+$0", "conj">;

template <class... Ts>
struct from_parts_rule : without_lanes,
                         signature<typename floating_rule<Ts...>::operand,
                                   any_complex<typename floating_rule<Ts...>::operand>> {
  static_assert((number<Ts> && ...), "upsweep: polar and make_complex take two real numbers");
};

using make_complex_op = operation<from_parts_rule, "", "($32)($0, $1)">;
using polar_op = operation<from_parts_rule, "", "($32)($0 * cos($1), $0 * sin($1))">;

}  // namespace detail

// These are functions, not classes, so that they overload with those of <complex>. With no
// argument, each gives its functor.
#define UPSWEEP_COMPLEX_FUNCTION(name, arity)                                           \
  namespace lambda {                                                                    \
  template <class... Ts>                                                                \
  requires(sizeof...(Ts) == (arity) &&                                                  \
           detail::some_expression<Ts...>) constexpr auto name(const Ts&... operands) { \
    return detail::make_node(detail::name##_op{}, operands...);                         \
  }                                                                                     \
  template <class = void>                                                               \
  constexpr detail::builtin_functor<detail::name##_op> name() {                         \
    return {};                                                                          \
  }                                                                                     \
  }                                                                                     \
  using lambda::name;
UPSWEEP_COMPLEX_FUNCTION(real, 1)
UPSWEEP_COMPLEX_FUNCTION(imag, 1)
UPSWEEP_COMPLEX_FUNCTION(norm, 1)
UPSWEEP_COMPLEX_FUNCTION(arg, 1)
UPSWEEP_COMPLEX_FUNCTION(conj, 1)
UPSWEEP_COMPLEX_FUNCTION(make_complex, 2)
UPSWEEP_COMPLEX_FUNCTION(polar, 2)
#undef UPSWEEP_COMPLEX_FUNCTION

}  // namespace upsweep
