// Operators and built-in functions: a rule for their types, and a pattern of OpenCL C.
#pragma once

#include <type_traits>
#include <upsweep/functional/complex_code.hpp>
#include <upsweep/functional/expression.hpp>

namespace upsweep::detail {

template <std::size_t N>
struct pattern {
  constexpr pattern(const char (&literal)[N]) {
    for (std::size_t i = 0; i < N; ++i) text[i] = literal[i];
  }
  char text[N]{};
};

template <class T>
struct scalar_of {
  using type = T;
};
template <class T, std::size_t N>
struct scalar_of<vector_type<T, N>> {
  using type = T;
};
template <class T>
inline constexpr bool is_floating =
    std::is_floating_point_v<typename scalar_of<T>::type> || complex_number<T>;

/// The type that arithmetic on a `T` starts from.
template <class T>
constexpr auto computed() {
  if constexpr (std::is_enum_v<T>) {
    return std::underlying_type_t<T>{};
  } else {
    return std::conditional_t<std::is_same_v<T, half>, float, T>{};
  }
}

/// Of two types, the one that a complex result is named after: the user's, if there is one.
template <class A, class B>
using complex_of = std::conditional_t<
    complex_number<B> && (!complex_number<A> || std::is_same_v<A, any_complex<real_t<A>>>), B, A>;

template <class T>
concept arithmetic_operand = real_or_complex<T> || is_vector_type<T>;

template <class T>
constexpr auto check_number() {
  static_assert(arithmetic_operand<T>,
                "upsweep: this operator or function takes numbers and vector types. For structs, "
                "pairs and tuples, write an UPSWEEP_FUNCTION or pick members with get and field.");
}

/// As `std::common_type`, except that a vector absorbs scalars, and a complex number real ones.
template <class A, class... Rest>
constexpr auto common_number() {
  if constexpr (!arithmetic_operand<A>) {
    check_number<A>();
    return A{};
  } else if constexpr (!(arithmetic_operand<Rest> && ...)) {
    return common_number<Rest...>();
  } else if constexpr (sizeof...(Rest) == 0) {
    return computed<A>();
  } else {
    using B = decltype(common_number<Rest...>());
    if constexpr (complex_number<A> || complex_number<B>) {
      static_assert(real_or_complex<A> && real_or_complex<B>,
                    "upsweep: complex numbers and vector types do not mix");
      using part = decltype(common_number<real_t<A>, real_t<B>>());
      return typename complex_parts<complex_of<A, B>>::template with<part>{};
    } else if constexpr (is_vector_type<A> || is_vector_type<B>) {
      static_assert(std::is_same_v<A, B> || is_vector_type<A> != is_vector_type<B>,
                    "upsweep: vector operands must have one type. Convert with upsweep::cast.");
      return std::conditional_t<is_vector_type<A>, A, B>{};
    } else {
      return std::common_type_t<decltype(computed<A>()), B>{};
    }
  }
}
template <class... Ts>
using common_t = decltype(common_number<Ts...>());

/// A rule gives the type to which all operands are converted, and the type of the result.
template <class Operand, class Result = Operand>
struct signature {
  using operand = Operand;
  using result = Result;
};

template <class... Ts>
struct common_rule : signature<common_t<Ts...>> {};

/// C++'s usual arithmetic conversions.
template <class... Ts>
struct arithmetic_rule : signature<common_t<Ts..., int>> {};

/// The same, with a result that is real.
template <class... Ts>
struct part_rule : signature<common_t<Ts..., int>, real_t<common_t<Ts..., int>>> {};

template <class Shifted, class Count>
struct shift_rule : arithmetic_rule<Shifted> {};

/// As in `<cmath>`, integers become `double`.
template <class... Ts>
struct floating_rule : std::conditional_t<is_floating<common_t<Ts...>>, common_rule<Ts...>,
                                          common_rule<Ts..., double>> {};

/// Marks functions that cannot be given 16 unrelated elements as a vector.
struct without_lanes {};

template <class... Ts>
struct scalar_form_rule : without_lanes, floating_rule<Ts...> {};

/// From vectors to one scalar.
template <class... Ts>
struct geometric_rule
    : without_lanes,
      signature<typename floating_rule<Ts...>::operand,
                typename scalar_of<typename floating_rule<Ts...>::operand>::type> {};

template <class Operand>
struct test_of : signature<Operand, bool> {
  static_assert(!is_vector_type<Operand>,
                "upsweep: this test takes scalars. Pick a vector's component with get<N>.");
};
template <class... Ts>
struct comparison_rule : test_of<common_t<Ts..., int>> {};
template <class... Ts>
struct floating_test_rule : test_of<typename floating_rule<Ts...>::operand> {};
template <class... Ts>
struct logical_rule : signature<bool> {
  static_assert((number<Ts> && ...), "upsweep: &&, || and ! take scalars");
};

/// Fills `code` with the operands. One that it repeats is evaluated once, through a function.
UPSWEEP_COLD inline term emit_operation(declarations& out, std::string_view code,
                                        std::span<const term> operands, const device_type& operand,
                                        const device_type& result, bool lanewise) {
  lanewise = lanewise && has_lanes(operand);
  const std::string type = format("$0`", {out.name_of(operand)});
  const auto fill = [&](std::string_view a, std::string_view b, std::string_view c) {
    return format(result.kind == device_type::form::boolean ? "TEST`($1)"
                  : has_lanes(result)                       ? "CAST`($0, $1)"
                                                            : "($1)",
                  {out.name_of(result), format(code, {a, b, c, type})});
  };
  const bool helper_has_lanes = lanewise;
  std::string values[3];
  std::string parameters;
  std::string passed;
  for (std::size_t i = 0; i < operands.size(); ++i) {
    values[i] = convert(out, operands[i], operand).code;
    append_item(parameters, format("$0 a$1", {type, i}));
    append_item(passed, values[i]);
    lanewise = lanewise && operands[i].lanewise;
  }
  if (code.find("$0") == code.rfind("$0"))
    return {fill(values[0], values[1], values[2]), &result, lanewise};

  const std::string helper = format("INLINE $0` @($1) { return $2; }",
                                    {out.name_of(result), parameters, fill("a0", "a1", "a2")});
  const std::string name = out.function_of_lanes("operation", helper, helper_has_lanes);
  return {format("$0($1)", {name, passed}), &result, lanewise};
}

/// Fails the build unless an operator or function gets as many operands as it takes.
template <std::size_t Taken, std::size_t Given>
constexpr auto check_arity() {
  static_assert(Taken == Given,
                "upsweep: this functor takes another number of operands. Give a second one as in "
                "`_1 + 5`; an operator or a comparator takes two.");
  return true;
}

/// The number of operands in a pattern. Under GCC's sanitizers, `find` would not be a constant.
constexpr std::size_t operands_in(std::string_view code) {
  std::size_t count = 1;
  for (std::size_t at = 1; at < code.size(); ++at) {
    if (code[at - 1] == '$' && code[at] == '2') return 3;
    if (code[at - 1] == '$' && code[at] == '1') count = 2;
  }
  return count;
}

/// In the patterns, `$0` to `$2` are the operands and `$3` is their type. An empty pattern refuses
/// that family of types. `ForComplex` names a function of complex_code.hpp.
template <template <class...> class Rule, pattern ForIntegers, pattern ForFloats = ForIntegers,
          pattern ForComplex = "">
struct operation {
  template <class Operand>
  static constexpr const char* code = is_floating<Operand> ? +ForFloats.text : +ForIntegers.text;

  static constexpr std::size_t arity =
      operands_in(*ForFloats.text != '\0' ? +ForFloats.text : +ForIntegers.text);

  template <class... Ts>
  struct checked : Rule<Ts...> {
    static_assert(check_arity<arity, sizeof...(Ts)>());
    static constexpr bool is_complex = complex_number<typename Rule<Ts...>::operand>;
    static_assert(!is_complex || *ForComplex.text != '\0',
                  "upsweep: complex numbers have no order, and this operator or function takes "
                  "real ones. Apply it to their abs, real or imag.");
    static_assert(is_complex || *code<typename Rule<Ts...>::operand> != '\0',
                  "upsweep: this operator or function is for integers only, or for floating-point "
                  "types only. Convert its operands with upsweep::cast.");
  };
  template <class... Ts>
  using result = typename checked<Ts...>::result;

  // A vector form computes both sides of every condition, so it cannot hold an integer division.
  template <class Operand, class... Ts>
  static constexpr bool is_lanewise =
      !std::is_base_of_v<without_lanes, Rule<Ts...>> &&
      (is_floating<Operand> ||
       std::string_view(ForIntegers.text).find_first_of("/%") == std::string_view::npos);

  template <class... Ts>
  static term emit(program_text& program, std::span<const term> operands) {
    using operand = typename checked<Ts...>::operand;
    if constexpr (complex_number<operand>) {
      return emit_complex(program, ForComplex.text, operands, type_of<operand>(),
                          type_of<result<Ts...>>());
    } else {
      return emit_operation(program, code<operand>, operands, type_of<operand>(),
                            type_of<result<Ts...>>(), is_lanewise<operand, Ts...>);
    }
  }
};

/// `Op` as a functor for `T` performs it: on operands of type `T`.
template <class T, class Op>
struct typed_op {
  template <class From>
  using operand = typename converted<From, T>::type;
  template <class... Ts>
  using natural = typename Op::template result<operand<Ts>...>;
  // Promotions are undone, but a test stays a test, a length a scalar, and a magnitude real.
  template <class... Ts>
  using result = std::conditional_t<std::is_same_v<natural<Ts...>, bool> ||
                                        is_vector_type<T> != is_vector_type<natural<Ts...>> ||
                                        complex_number<T> != complex_number<natural<Ts...>>,
                                    natural<Ts...>, T>;

  template <class... Ts>
  static term emit(program_text& program, std::span<const term> operands) {
    std::array<term, sizeof...(Ts)> typed;
    for (std::size_t i = 0; i < typed.size(); ++i) {
      typed[i] = convert(program, operands[i], type_of<T>());
    }
    return convert(program, Op::template emit<operand<Ts>...>(program, typed),
                   type_of<result<Ts...>>());
  }
};

}  // namespace upsweep::detail
