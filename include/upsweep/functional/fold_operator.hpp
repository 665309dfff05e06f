// What reductions and scans need to know about their operator: its accumulator and its laws.
#pragma once

#include <upsweep/functional/math.hpp>
#include <upsweep/functional/trace.hpp>

namespace upsweep::detail {

template <class T, class... Candidates>
inline constexpr bool is_one_of = (std::is_same_v<T, Candidates> || ...);

/// Gives, as `op`, the built-in associative and commutative operation that an expression of two
/// arguments performs, in whichever spelling; or `void`.
template <class Expression>
struct known_operation {
  using op = void;
};

template <class Op, std::size_t A, bool P, std::size_t B, bool Q>
requires(A + B == 1) struct known_operation<node<Op, argument<A, P>, argument<B, Q>>> {
  // The logical operations have bool results, on which the bitwise ones agree with them.
  using op = std::conditional_t<
      is_one_of<Op, plus_op, multiplies_op, bit_and_op, bit_or_op, bit_xor_op, min_op, max_op,
                fmin_op, fmax_op>,
      Op,
      std::conditional_t<std::is_same_v<Op, logical_and_op>, bit_and_op,
                         std::conditional_t<std::is_same_v<Op, logical_or_op>, bit_or_op, void>>>;
};

template <class T, class Op, std::size_t A, bool P, std::size_t B, bool Q>
requires(A + B == 1) struct known_operation<node<typed_op<T, Op>, argument<A, P>, argument<B, Q>>>
    : known_operation<node<Op, argument<A, P>, argument<B, Q>>> {
};

template <class Op, class... Operands>
known_operation<node<Op, Operands...>> find_operation(const node<Op, Operands...>*);
known_operation<void> find_operation(const void*);

/// `Value`, widened to `Output` if that holds more. Integers become floating point only for
/// operators that mean the same on both.
template <class Value, class Output, bool MayFloat>
constexpr auto widened() {
  if constexpr (complex_number<Value> || complex_number<Output>) {
    using part = typename decltype(widened<real_t<Value>, real_t<Output>, MayFloat>())::type;
    return std::type_identity<typename complex_parts<Value>::template with<part>>{};
  } else if constexpr (!std::is_arithmetic_v<Value> || !std::is_arithmetic_v<Output> ||
                       sizeof(Output) <= sizeof(Value)) {
    return std::type_identity<Value>{};
  } else if constexpr (std::is_floating_point_v<Output>) {
    return std::conditional<(MayFloat || std::is_floating_point_v<Value>), Output, Value>{};
  } else if constexpr (std::is_floating_point_v<Value>) {
    return std::type_identity<Value>{};
  } else if constexpr (std::is_signed_v<Value>) {
    return std::make_signed<Output>{};
  } else {
    return std::type_identity<Output>{};
  }
}

/// `Function`, folding `Element`s onto an `Init`, for an output of `Output`s (`void`: none).
template <class Function, class Init, class Element, class Output = void>
class fold_operator {
  using expression = traced<2, Function>;
  using known = typename decltype(find_operation(std::declval<const expression*>()))::op;
  using natural = result_of<expression, Init, Element>;
  using widest =
      typename decltype(widened<
                        std::conditional_t<!std::is_void_v<known> && std::is_same_v<natural, half>,
                                           float, natural>,
                        std::conditional_t<std::is_void_v<Output>, natural, Output>,
                        is_one_of<known, plus_op, multiplies_op>>())::type;

  // The low bits of these results depend only on the low bits of their operands, so bytes can be
  // scanned as bytes.
  static constexpr bool wraps_in_output =
      std::is_integral_v<natural> && is_one_of<Output, std::uint8_t, std::uint16_t> &&
      is_one_of<known, plus_op, bit_and_op, bit_or_op, bit_xor_op>;

 public:
  /// Whether the operator is a built-in one, which is then associative and commutative.
  static constexpr bool is_builtin = !std::is_void_v<known>;

  /// The type to which the initial value and each element are converted first.
  using operand = natural;

  using accumulator = std::conditional_t<wraps_in_output, Output, widest>;

  /// Whether a running total can keep what rounding takes from it.
  static constexpr bool is_floating_sum =
      std::is_same_v<known, plus_op> && std::is_floating_point_v<real_t<accumulator>>;

  static constexpr bool is_integer_sum = std::is_same_v<known, plus_op> &&
                                         std::is_integral_v<accumulator> &&
                                         !std::is_same_v<accumulator, bool>;

  explicit fold_operator(const Function& function) : function_(trace<2>(function)) {}

  UPSWEEP_COLD void define(program_text& program, const char* type, const char* hook) const {
    program.alias(type, type_of<accumulator>());
    if constexpr (is_builtin) {
      // A functor for a narrow type must not undo the accumulator's widening.
      define_hook<accumulator, accumulator, accumulator>(
          program, hook, make_node(known{}, argument<0>{}, argument<1>{}));
    } else {
      define_hook<accumulator, accumulator, accumulator>(program, hook, function_);
    }
  }

  /// As a function whose operands and result are accumulators.
  auto on_totals() const {
    if constexpr (is_builtin) {
      return make_node(typed_op<accumulator, known>{}, argument<0>{}, argument<1>{});
    } else {
      return make_node(cast_op<accumulator>{}, function_);
    }
  }

  void bind(arguments& bound) const { function_.bind(bound); }

 private:
  expression function_;
};

}  // namespace upsweep::detail
