// One of the library's own functions in OpenCL C, as an expression that keeps its vector form.
#pragma once

#include <upsweep/functional/expression.hpp>

namespace upsweep::detail {

UPSWEEP_COLD inline term emit_formula(declarations& out, std::string_view code,
                                      std::span<const term> operands, const device_type& result) {
  const term& first = operands[0];
  std::string values = first.code;
  for (const term& other : operands.subspan(1)) append_item(values, scalar_form(other.code));
  const std::string name = out.function_of_lanes(
      "formula", format(code, {out.name_of(result), out.name_of(*first.type)}), first.lanewise);
  return {format("$0($1)", {name, values}), &result, first.lanewise};
}

template <const std::string_view& Code, class Result>
struct formula_op {
  template <class...>
  using result = Result;

  template <class...>
  static term emit(program_text& program, std::span<const term> operands) {
    return emit_formula(program, Code, operands, type_of<Result>());
  }
};

/// `Code` defines the function `@`, in which `$0` and `$1` are the types of the result and of the
/// first operand. If that operand has a vector form, the others must be the same in every lane.
template <const std::string_view& Code, class Result, class... Operands>
auto formula(const Operands&... operands) {
  return make_node(formula_op<Code, Result>{}, operands...);
}

}  // namespace upsweep::detail
