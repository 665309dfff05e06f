// Turns a number into an unsigned integer that has the same place in the library's order.
#pragma once

#include <upsweep/functional/operation.hpp>

namespace upsweep::detail {

struct key_form {
  std::size_t bytes;
  bool is_signed;
  bool is_floating;
  bool rises;
};

/// Equivalent keys get equal bits: both zeros, and all NaNs. Negative floats are negated rather
/// than inverted, so that low bits which are 0 in every key stay so.
UPSWEEP_COLD inline term emit_key_bits(program_text& program, const term& key, const key_form& form,
                                       const device_type& result) {
  const bool is_half = form.is_floating && form.bytes == 2;
  std::string raw = !form.is_floating || is_half ? "a" : format("as_$0(a)", {result.name});
  std::string rising = form.is_signed ? "x ^ sign" : "x";
  if (form.is_floating) {
    rising = format("$0 ? all : (x & sign) != 0 ? -x & all : x | sign",
                    {is_half ? "(x & ~sign) > 0x7c00" : "a != a"});
  }
  // NVIDIA's adder turns -0 into +0 and every NaN into 0x7fffffff.
  if (form.is_floating && form.bytes == 4 && program.has_constant("PTX 1") &&
      !program.has_constant("NAN_PAYLOADS")) {
    raw = R"(({ asm("add.rn.f32 %0, %0, 0f00000000;" : "+f"(a)); as_uint(a); }))";
    rising = R"(({ uint y; asm("abs.s32 %0, %1;" : "=r"(y) : "r"(x)); y; }) | (~x & sign))";
  }
  const std::string function = program.function(
      "key_bits", format(R"(INLINE $0 @($1 a) {
  const $0 sign = ($0)1 << $2, all = sign | (sign - 1), x = $3 & all;
  return ($4)$5;
})",
                         {result.name, program.name_of(*key.type), 8 * form.bytes - 1, raw, rising,
                          form.rises ? "" : " ^ all"}));
  return {format("$0($1)", {function, key.code}), &result};
}

template <bool Rises>
struct key_bits_op {
  template <class... Key>
  using result = std::conditional_t<(sizeof(first_of<Key...>) > 4), cl_ulong, cl_uint>;

  template <class Key>
  static term emit(program_text& program, std::span<const term> operands) {
    using computed_as = decltype(computed<Key>());
    return emit_key_bits(
        program, operands[0],
        {sizeof(Key), std::is_signed_v<computed_as>, is_floating<computed_as>, Rises},
        type_of<result<Key>>());
  }
};

}  // namespace upsweep::detail
