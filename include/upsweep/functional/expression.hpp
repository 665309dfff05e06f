// The tree that every device function becomes. Its type gives its source; it holds only arguments.
//
// Each kind of expression has three members, for the types `Args` that the function is called with:
// `result<Args...>`; `emit<Args...>(program)`, which gives its OpenCL C; and `bind(arguments)`.
#pragma once

#include <array>
#include <concepts>
#include <tuple>
#include <type_traits>
#include <upsweep/codegen/arguments.hpp>
#include <upsweep/codegen/program_text.hpp>
#include <upsweep/functional/operand.hpp>

namespace upsweep {
namespace detail {

template <class Expression, class... Args>
using result_of = typename Expression::template result<Args...>;

template <class... Ts>
using first_of = std::tuple_element_t<0, std::tuple<Ts...>>;

template <class T>
const device_type* type_or_void() {
  if constexpr (std::is_void_v<T>) {
    return nullptr;
  } else {
    return &type_of<T>();
  }
}

template <class Target, class Value>
constexpr auto assign(const Target& target, const Value& value);

/// The function's argument number `I`. Only placeholders can be assigned to: in a traced lambda,
/// an assignment would be a statement, and statements leave no trace.
template <std::size_t I, bool IsPlaceholder = false>
struct argument : lambda::expression_base {
  static constexpr unsigned leaves = placeholder_leaves;
  static constexpr bool is_assignable = IsPlaceholder;

  template <class... Args>
  struct pick {
    // Before the assertion, after which Clang declares nothing.
    using type = std::tuple_element_t<(I < sizeof...(Args) ? I : 0), std::tuple<Args..., int>>;
    static_assert(I < sizeof...(Args),
                  "upsweep: the function uses more arguments than it is given. With one range, "
                  "_1 is the element; only operators, comparators and two ranges have a _2.");
  };
  template <class... Args>
  using result = typename pick<Args...>::type;

  template <class... Args>
  term emit(program_text& /*program*/) const {
    const device_type& type = type_of<result<Args...>>();
    return {format("a$0", {I}), &type, has_lanes(type)};
  }
  void bind(arguments& /*bound*/) const {}

  // Only mistakes use these two, which explain them.
  template <std::same_as<bool> Bool>
  explicit operator Bool() const noexcept(lambda::branch_on<argument, Bool>::value);
  constexpr operator double() const { return lambda::host_number<argument>(); }

  template <class Value>
  requires(is_assignable || !std::is_same_v<Value, argument>) constexpr auto operator=(
      const Value& value) const {  // NOLINT(misc-unconventional-assign-operator)
    return assign(*this, value);
  }
};

/// A value from the host. It is a kernel argument, so a new value compiles nothing.
template <class T>
struct constant : lambda::expression_base {
  constant() = default;
  constexpr explicit constant(const T& held) : value(held) {}

  template <class...>
  using result = T;

  template <class...>
  term emit(program_text& program) const {
    return program.value_argument(type_of<T>());
  }
  void bind(arguments& bound) const { bound.value(value); }

  T value{};
};

/// Takes the place of a function that has already failed the build, so that no more errors follow.
struct refused : lambda::expression_base {
  template <class... Args>
  using result = first_of<Args..., int>;

  template <class...>
  term emit(program_text& /*program*/) const {
    return {};
  }
  void bind(arguments& /*bound*/) const {}
};

template <class Op>
inline constexpr bool is_logical = false;
template <class Op>
inline constexpr bool compares_containers = false;

/// The type as which the host can read a node, if it can.
template <bool IsReadable, class Op, class... Operands>
struct host_form {
  struct type {};
};
template <class Op, class... Operands>
struct host_form<true, Op, Operands...> {
  using type = typename Op::template result<result_of<Operands>...>;
};

/// `Op` applied to other expressions. An `Op` has `result<Operands...>`,
/// `emit<Operands...>(program, terms)` and, if it has arguments of its own, `bind`.
template <class Op, class... Operands>
struct node : lambda::expression_base {
  static constexpr unsigned leaves = (Operands::leaves | ... | 0U);
  static constexpr bool has_verdict =
      compares_containers<Op> || (is_logical<Op> && ... && Operands::has_verdict);
  static constexpr bool is_array = (leaves & ~scalar_leaves) == array_leaves;
  static constexpr bool is_readable = has_verdict || leaves == scalar_leaves;
  using host_type =
      std::conditional_t<has_verdict, bool,
                         typename host_form<leaves == scalar_leaves, Op, Operands...>::type>;

  static constexpr bool is_assignable = requires { Op::selects_member; }
  &&(Operands::is_assignable&&...);
  static constexpr bool assigns = requires { Op::is_assignment; }
  || (Operands::assigns || ...);

  node() = default;
  node(const node&) = default;
  node(node&&) noexcept = default;
  ~node() = default;
  constexpr explicit node(Op applied, Operands... applied_to)
      : op(std::move(applied)), operands(std::move(applied_to)...) {}

  template <class... Args>
  using result = typename Op::template result<result_of<Operands, Args...>...>;

  template <class... Args>
  UPSWEEP_COLD term emit(program_text& program) const {
    return std::apply(
        [&](const Operands&... each) {
          const std::array<term, sizeof...(Operands)> terms{
              each.template emit<Args...>(program)...};
          return op.template emit<result_of<Operands, Args...>...>(program, terms);
        },
        operands);
  }

  void bind(arguments& bound) const {
    std::apply([&](const Operands&... each) { (each.bind(bound), ...); }, operands);
    if constexpr (requires { op.bind(bound); }) op.bind(bound);
  }

  // Only a named node takes another's place: `field<T>("a")(_1) = field<T>("b")(_1)` is an
  // assignment on the device, although its sides have one type.
  node& operator=(const node&) & = default;
  node& operator=(node&&) & noexcept = default;
  template <class Value>
  requires(is_assignable || !std::is_same_v<Value, node>) constexpr auto operator=(
      const Value& value) const {  // NOLINT(misc-unconventional-assign-operator)
    return assign(*this, value);
  }

  // Of arrays it is a range, and of scalars a value. The headers that make such leaves have the
  // functions that these call.
  auto begin() const requires is_array { return first_element(*this); }
  auto end() const requires is_array { return begin() + static_cast<std::ptrdiff_t>(size()); }
  std::size_t size() const requires is_array { return array_length(*this); }
  host_type read() const requires is_readable { return host_value(*this); }
  operator host_type() const requires is_readable { return read(); }
  explicit operator bool() const requires(is_readable && !std::is_same_v<host_type, bool>) {
    return static_cast<bool>(read());
  }

  // Only mistakes use these two, which explain them.
  template <std::same_as<bool> Bool>
  explicit operator Bool() const noexcept(lambda::branch_on<node, Bool>::value);
  constexpr operator double() const requires((leaves & placeholder_leaves) != 0) {
    return lambda::host_number<node>();
  }

  [[no_unique_address]] Op op;
  std::tuple<Operands...> operands;
};

/// Builds a `std::pair` or `std::tuple`.
template <template <class...> class Tuple>
struct make_op {
  template <class... Ts>
  using result = Tuple<Ts...>;

  template <class... Ts>
  static term emit(program_text& program, std::span<const term> parts) {
    return make_record(program, type_of<Tuple<Ts...>>(), parts);
  }
};

template <class Op, class... Operands>
constexpr auto make_node(Op op, const Operands&... operands);

/// What `value` stands for inside an expression.
template <class T>
constexpr auto as_expression(const T& value) {
  if constexpr (expression<T>) {
    return value;
  } else if constexpr (own_operand<T>) {
    return value.as_leaf();
  } else if constexpr (lazy_reduction<T>) {
    static_assert(
        !lazy_reduction<T>,
        "upsweep: a lazy reduction cannot stand in an expression. Assign it to a scalar first.");
    return refused{};
  } else if constexpr (device_value<T>) {
    return constant<T>(value);
  } else if constexpr (requires { value.first, value.second, std::tuple_size<T>::value; }) {
    return make_node(make_op<std::pair>{}, value.first, value.second);
  } else if constexpr (is_tuple<T>) {
    return std::apply([](const auto&... each) { return make_node(make_op<std::tuple>{}, each...); },
                      value);
  } else if constexpr (requires { value.read(); }) {
    return constant<decltype(value.read())>(value.read());  // an element of a vector
  } else {
    detail::check_element<T>();
    return refused{};
  }
}

template <class Op, class... Operands>
constexpr auto make_node(Op op, const Operands&... operands) {
  return node<Op, decltype(as_expression(operands))...>(std::move(op), as_expression(operands)...);
}

/// Fails the build, readably, unless a `From` converts to a `To`.
template <class From, class To>
struct converted {
  using type = To;
  static constexpr bool drops_a_part = complex_number<From> && number<To>;
  static_assert(!drops_a_part,
                "upsweep: a complex number does not convert to a real one. Take its real, imag or "
                "abs, or compare it with `!= 0`.");
  static_assert(drops_a_part || converts<From, To>(),
                "upsweep: a value has a type that does not convert to the one needed here. Check "
                "the function's parameters and result against the ranges' element types.");
};

template <class To>
struct cast_op {
  template <class... From>
  using result = typename converted<first_of<From...>, To>::type;

  template <class...>
  static term emit(program_text& program, std::span<const term> operands) {
    return convert(program, operands[0], type_of<To>());
  }
};

struct assign_op {
  static constexpr bool is_assignment = true;

  template <class... Ts>
  using result =
      typename converted<std::tuple_element_t<1, std::tuple<Ts...>>, first_of<Ts...>>::type;

  template <class...>
  static term emit(program_text& program, std::span<const term> operands) {
    const term value = convert(program, operands[1], *operands[0].type);
    return {format("($0 = $1)", {operands[0].code, value.code}), value.type};
  }
};

template <class Target, class Value>
constexpr auto assign(const Target& target, const Value& value) {
  static_assert(!device_data<Target>,
                "upsweep: `auto` holds an expression, not its values. Declare a vector, a scalar "
                "or a bool to assign to.");
  static_assert(device_data<Target> || Target::is_assignable,
                "upsweep: a traced lambda cannot assign. Give each new value its own `auto` name "
                "and return the result; in for_each, assign to a placeholder: `_1 *= 2`.");
  return make_node(assign_op{}, target, value);
}

/// Defines the hook `name(env, a0, a1, …)`, which evaluates `function` and returns a `Result`.
/// Tells whether the hook has a vector form.
template <class Result, class... Args, class Expression>
bool define_hook(program_text& program, std::string_view name, const Expression& function) {
  using checked = typename converted<result_of<Expression, Args...>, Result>::type;
  const std::array<const device_type*, sizeof...(Args)> parameters{&type_of<Args>()...};
  return program.hook(
      name, parameters,
      convert(program, function.template emit<Args...>(program), type_of<checked>()));
}

}  // namespace detail

namespace lambda {
/// A device function's first argument.
inline constexpr detail::argument<0, true> _1;
/// A device function's second argument.
inline constexpr detail::argument<1, true> _2;
/// A device function's third argument.
inline constexpr detail::argument<2, true> _3;
}  // namespace lambda

namespace placeholders {
using lambda::_1;
using lambda::_2;
using lambda::_3;
}  // namespace placeholders

using lambda::_1;
using lambda::_2;
using lambda::_3;

}  // namespace upsweep
