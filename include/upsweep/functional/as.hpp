// Reads a value's bits as another type.
#pragma once

#include <upsweep/functional/expression.hpp>

namespace upsweep {
namespace detail {

template <class T>
concept plain_bits = (std::is_arithmetic_v<T> && !std::is_same_v<T, bool>) ||
                     is_vector_type<T> || std::is_same_v<T, half> || complex_number<T>;

template <class To>
struct as_op {
  template <class From>
  struct checked {
    static_assert(plain_bits<From> && sizeof(From) == sizeof(To),
                  "upsweep: as<T> takes a number or a vector type of the same size as T. To keep "
                  "the value rather than the bits, use upsweep::convert.");
    using type = To;
  };
  template <class... From>
  using result = typename checked<first_of<From...>>::type;

  template <class...>
  static term emit(program_text& program, std::span<const term> operands) {
    return {format("as_$0($1)", {program.name_of(type_of<To>()), operands[0].code}),
            &type_of<To>()};
  }
};

}  // namespace detail

/// A functor that does what `std::bit_cast<T>` does.
template <detail::plain_bits T>
struct as {
  template <detail::own_operand Value>
  constexpr auto operator()(const Value& value) const {
    return detail::make_node(detail::as_op<T>{}, value);
  }
};

}  // namespace upsweep
