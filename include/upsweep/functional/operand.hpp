// What can stand in an expression, and what an expression's leaves make of it.
#pragma once

#include <concepts>
#include <type_traits>
#include <upsweep/types/device_type.hpp>

namespace upsweep {
namespace lambda {

/// Makes an error only once it is asked for a value.
template <class Expression, class Bool>
struct branch_on {
  static_assert(sizeof(Expression) == 0,
                "upsweep: an expression has a value for each element, so the host cannot branch on "
                "it. Write upsweep::select(condition, a, b) in place of `if` and `?:`, or test an "
                "array with upsweep::any or upsweep::all.");
  static constexpr bool value = true;
};

/// Stands for the value that the host asks of a function's argument, which has none.
template <class Expression>
constexpr double host_number() {
  static_assert(
      sizeof(Expression) == 0,
      "upsweep: host code cannot take a device function's argument. Write sqrt(x) without "
      "std::, `auto` for each type, upsweep::cast<T>(x) to convert, and UPSWEEP_CLOSURE to index.");
  return 0;
}

/// The base of expressions, containers, slices and scalars, through which ADL finds their
/// operators and math functions.
struct operand_base {};

struct expression_base : operand_base {
  static constexpr unsigned leaves = 0;
  static constexpr bool is_assignable = false;
  static constexpr bool assigns = false;
  static constexpr bool has_verdict = false;
};

}  // namespace lambda

namespace detail {

template <class T>
concept expression = std::is_base_of_v<lambda::expression_base, T>;

/// An expression, or a container, slice or scalar, whose `as_leaf()` gives one.
template <class T>
concept own_operand = std::is_base_of_v<lambda::operand_base, T>;

/// The bits of an operand's `leaves`.
inline constexpr unsigned scalar_leaves = 1, array_leaves = 2, placeholder_leaves = 4;

/// A `scalar`, or an expression of scalars.
template <class T>
concept device_scalar = own_operand<T> && T::leaves == scalar_leaves;

/// A container, a slice, or an expression of them.
template <class T>
concept array_operand = own_operand<T> &&(T::leaves & ~scalar_leaves) == array_leaves;

/// A `vector`, `array` or `mapped_view`.
template <class T>
concept container = requires {
  typename T::container_type;
};

/// A reference to one element of a container.
template <class T>
concept element_proxy = requires(const T& element) {
  element.write(element);
};

/// What the functions in `upsweep::lazy` return.
template <class T>
concept lazy_reduction = T::is_reduction;

template <class T>
concept device_data = device_scalar<T> || array_operand<T>;

/// What may stand beside device data in an expression.
template <class T>
concept operand = own_operand<T> || device_value<T> || element_proxy<T> || lazy_reduction<T>;

/// A part of a device function. Beside one, a bad operand meets a `static_assert` that explains.
template <class T>
concept function_part = expression<T> && !device_data<T>;

template <class... Ts>
concept some_expression = (function_part<Ts> || ...) ||
                          ((device_data<Ts> || ...) && (operand<Ts> && ...));

/// A comparison of whole containers, or a logical operation on some. It is a mask, and converts to
/// the `bool` that `std` would give.
template <class T>
concept verdict = expression<T> && T::has_verdict;

/// Users have functions such as `step(vector&, float)`, which a built-in one would displace where
/// an argument needs converting. So containers alone do not bring those of several arguments in.
template <class... Ts>
concept found_by_adl = sizeof...(Ts) == 1 || ((own_operand<Ts> && !container<Ts>) || ...);

}  // namespace detail
}  // namespace upsweep
