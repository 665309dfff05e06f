// Brings every form of device function to the one that kernels are made from: an expression.
#pragma once

#include <functional>
#include <upsweep/functional/operators.hpp>

namespace upsweep {
namespace detail {

/// The operation of a standard functor that cannot be called with expressions.
template <class Functor>
struct standard_functor {};

}  // namespace detail

#define UPSWEEP_STANDARD_FUNCTOR(name)                                                   \
  using std::name;                                                                       \
  template <class T>                                                                     \
  struct detail::standard_functor<std::name<T>> {                                        \
    using op = std::conditional_t<std::is_void_v<T>, name##_op, typed_op<T, name##_op>>; \
  };
UPSWEEP_STANDARD_FUNCTOR(plus)
UPSWEEP_STANDARD_FUNCTOR(minus)
UPSWEEP_STANDARD_FUNCTOR(multiplies)
UPSWEEP_STANDARD_FUNCTOR(divides)
UPSWEEP_STANDARD_FUNCTOR(modulus)
UPSWEEP_STANDARD_FUNCTOR(negate)
UPSWEEP_STANDARD_FUNCTOR(equal_to)
UPSWEEP_STANDARD_FUNCTOR(not_equal_to)
UPSWEEP_STANDARD_FUNCTOR(less)
UPSWEEP_STANDARD_FUNCTOR(less_equal)
UPSWEEP_STANDARD_FUNCTOR(greater)
UPSWEEP_STANDARD_FUNCTOR(greater_equal)
UPSWEEP_STANDARD_FUNCTOR(logical_and)
UPSWEEP_STANDARD_FUNCTOR(logical_or)
UPSWEEP_STANDARD_FUNCTOR(logical_not)
UPSWEEP_STANDARD_FUNCTOR(bit_and)
UPSWEEP_STANDARD_FUNCTOR(bit_or)
UPSWEEP_STANDARD_FUNCTOR(bit_xor)
UPSWEEP_STANDARD_FUNCTOR(bit_not)
#undef UPSWEEP_STANDARD_FUNCTOR

/// A functor that returns its argument, as a `T` unless `T` is `void`.
template <class T = void>
struct identity : convert<T> {};
template <>
struct identity<void> : std::identity {};

namespace detail {

#define UPSWEEP_RANGES_FUNCTOR(name) \
  template <>                        \
  struct standard_functor<std::ranges::name> : standard_functor<std::name<>> {};
UPSWEEP_RANGES_FUNCTOR(equal_to)
UPSWEEP_RANGES_FUNCTOR(not_equal_to)
UPSWEEP_RANGES_FUNCTOR(less)
UPSWEEP_RANGES_FUNCTOR(less_equal)
UPSWEEP_RANGES_FUNCTOR(greater)
UPSWEEP_RANGES_FUNCTOR(greater_equal)
#undef UPSWEEP_RANGES_FUNCTOR

template <class Function, class... Arguments>
constexpr auto call_with(const Function& function, const Arguments&... placeholders) {
  if constexpr (expression<Function>) {
    return function;
  } else if constexpr (requires { typename standard_functor<Function>::op; }) {
    return make_node(typename standard_functor<Function>::op{}, placeholders...);
  } else {
    static_assert(std::is_invocable_v<const Function&, const Arguments&...>,
                  "upsweep: this function cannot run on a device with this many arguments. Give a "
                  "lambda `auto` parameters and no `mutable`, or use UPSWEEP_FUNCTION.");
    static_assert(!std::is_void_v<decltype(function(placeholders...))>,
                  "upsweep: a traced lambda must return its result");
    return as_expression(function(placeholders...));
  }
}

/// `function` as an expression of `Arity` arguments. A lambda is run once, on placeholders.
template <std::size_t Arity, class Function>
constexpr auto trace(const Function& function) {
  return [&]<std::size_t... I>(std::index_sequence<I...>) {
    return call_with(function, argument<I>{}...);
  }
  (std::make_index_sequence<Arity>());
}

template <std::size_t Arity, class Function>
using traced = decltype(trace<Arity>(std::declval<const Function&>()));

}  // namespace detail
}  // namespace upsweep
