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
/// Keeps the type too.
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

/// Compiled for the host's own types, so placeholders cannot pass through it.
template <class Function>
concept host_function = std::is_function_v<std::remove_pointer_t<Function>> || requires {
  &Function::operator();
};

template <class Function, class... Arguments>
concept takes = std::is_invocable_v<const Function&, const Arguments&...>;

template <class Function, class... Arguments>
concept traceable = (sizeof...(Arguments) == 0 ||
                     !host_function<Function>)&&!std::is_member_pointer_v<Function> &&
                    takes<Function, Arguments...>;

/// Fails the build with the reason why `Function` is not `traceable`.
template <class Function>
constexpr auto refuse_function() {
  if constexpr (std::is_member_pointer_v<Function>) {
    static_assert(
        sizeof(Function*) == 0,
        "upsweep: a device knows members by name. Write upsweep::field<float>(\"mass\").");
  } else if constexpr (std::is_convertible_v<Function, cl_context> ||
                       std::is_convertible_v<Function, cl_device_id>) {
    static_assert(sizeof(Function*) == 0,
                  "upsweep: to choose where a call runs, pass a command_queue last.");
  } else if constexpr (host_function<Function>) {
    static_assert(sizeof(Function*) == 0,
                  "upsweep: a device cannot run a host function. Write a lambda with `auto` "
                  "parameters, an expression such as _1 * 2, or an UPSWEEP_FUNCTION.");
  } else if constexpr (takes<Function, argument<0>> || takes<Function, argument<0>, argument<1>> ||
                       takes<Function, argument<0>, argument<1>, argument<2>>) {
    static_assert(
        sizeof(Function*) == 0,
        "upsweep: this function has the wrong number of parameters. It needs one for each "
        "range, or two if it is an operator or a comparator.");
  } else {
    static_assert(
        sizeof(Function*) == 0,
        "upsweep: this lambda cannot run on a device. Write max(a, b) without std::, "
        "upsweep::field<float>(\"x\")(p) for p.x, and no `mutable`; or use UPSWEEP_FUNCTION.");
  }
  return refused{};
}

template <class Function, class... Arguments>
constexpr auto call_with(const Function& function, const Arguments&... placeholders) {
  if constexpr (expression<Function>) {
    return function;
  } else if constexpr (requires { typename standard_functor<Function>::op; }) {
    return make_node(typename standard_functor<Function>::op{}, placeholders...);
  } else if constexpr (!traceable<Function, Arguments...>) {
    return refuse_function<Function>();
  } else if constexpr (std::is_void_v<decltype(function(placeholders...))>) {
    static_assert(sizeof(Function*) == 0,
                  "upsweep: a traced lambda must return its result. In for_each, assign to a "
                  "placeholder, as in `_1 *= 2`, or use UPSWEEP_CLOSURE.");
    return refused{};
  } else {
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
