// The arithmetic of complex numbers, in OpenCL C.
#pragma once

#include <span>
#include <upsweep/codegen/term.hpp>

namespace upsweep::detail {

/// `$0` is the type of a part, and `$1` its greatest value. After each name comes a letter for each
/// operand: `z` for complex, `r` for real. A real one is not made complex, since its imaginary zero
/// would turn an infinity into NaN.
inline constexpr std::string_view complex_code = R"CL(
INLINE $02 complex_negate_z_$0($02 z) { return -z; }
INLINE $02 complex_same_z_$0($02 z) { return z; }
INLINE $02 complex_conj_z_$0($02 z) { return ($02)(z.x, -z.y); }
INLINE $0 complex_real_z_$0($02 z) { return z.x; }
INLINE $0 complex_imag_z_$0($02 z) { return z.y; }
INLINE $0 complex_norm_z_$0($02 z) { return z.x * z.x + z.y * z.y; }
INLINE $0 complex_abs_z_$0($02 z) { return hypot(z.x, z.y); }
INLINE $0 complex_arg_z_$0($02 z) { return atan2(z.y, z.x); }
INLINE uchar complex_isnan_z_$0($02 z) { return isnan(z.x) || isnan(z.y); }
INLINE uchar complex_isinf_z_$0($02 z) { return isinf(z.x) || isinf(z.y); }
INLINE uchar complex_isfinite_z_$0($02 z) { return isfinite(z.x) && isfinite(z.y); }

INLINE $02 complex_add_zz_$0($02 a, $02 b) { return a + b; }
INLINE $02 complex_add_zr_$0($02 a, $0 b) { return ($02)(a.x + b, a.y); }
INLINE $02 complex_add_rz_$0($0 a, $02 b) { return ($02)(a + b.x, b.y); }
INLINE $02 complex_subtract_zz_$0($02 a, $02 b) { return a - b; }
INLINE $02 complex_subtract_zr_$0($02 a, $0 b) { return ($02)(a.x - b, a.y); }
INLINE $02 complex_subtract_rz_$0($0 a, $02 b) { return ($02)(a - b.x, -b.y); }
INLINE $02 complex_multiply_zz_$0($02 a, $02 b) { return a.xx * b + a.yy * ($02)(-b.y, b.x); }
INLINE $02 complex_multiply_zr_$0($02 a, $0 b) { return a * b; }
INLINE $02 complex_multiply_rz_$0($0 a, $02 b) { return a * b; }

// The factor that leaves room to add a number's two parts.
INLINE $0 complex_headroom_$0($02 z) { return fabs(z.x) > $1 / 4 || fabs(z.y) > $1 / 4 ? 0.25f : 1; }

// Smith's method: both sides are divided by the divisor's greater part, so nothing is squared.
INLINE $02 complex_divide_zz_$0($02 a, $02 b) {
  const $0 scale_a = complex_headroom_$0(a), scale_b = complex_headroom_$0(b);
  const bool turns = fabs(b.x) < fabs(b.y);
  a = (turns ? ($02)(a.y, -a.x) : a) * scale_a;
  b = (turns ? ($02)(b.y, -b.x) : b) * scale_b;
  const $0 slope = b.y == 0 ? b.y : b.y / b.x;
  return ($02)(a.x + a.y * slope, a.y - a.x * slope) / (b.x + b.y * slope) * (scale_b / scale_a);
}
INLINE $02 complex_divide_zr_$0($02 a, $0 b) { return a / b; }
INLINE $02 complex_divide_rz_$0($0 a, $02 b) { return complex_divide_zz_$0(($02)(a, 0), b); }

// The root's greater part comes from a sum, which cannot cancel, and the other from that.
INLINE $02 complex_sqrt_z_$0($02 z) {
  if (isinf(z.y)) return ($02)(INFINITY, z.y);
  const $0 scale = complex_headroom_$0(z);
  const $0 greater =
      sqrt((fabs(z.x * scale) + complex_abs_z_$0(z * scale)) / 2) * (scale < 1 ? 2 : 1);
  const $0 lesser = z.y == 0 ? 0 : fabs(z.y) / (2 * greater);
  return z.x < 0 ? ($02)(lesser, copysign(greater, z.y)) : ($02)(greater, copysign(lesser, z.y));
}

INLINE $02 complex_exp_z_$0($02 z) {
  if (z.y == 0) return ($02)(exp(z.x), z.y);
  // A product may be in range where its factor is not.
  const $0 root = exp(z.x / 2);
  return ($02)(cos(z.y), sin(z.y)) * root * root;
}

INLINE $02 complex_log_z_$0($02 z) {
  const $0 scale = complex_headroom_$0(z), size = complex_abs_z_$0(z * scale);
  const $0 greater = fmax(fabs(z.x), fabs(z.y)), lesser = fmin(fabs(z.x), fabs(z.y));
  // Near the unit circle, the size's rounding would be all that is left of the logarithm.
  return ($02)(size > 0.75f && size < 1.5f
                   ? log1p((greater - 1) * (greater + 1) + lesser * lesser) / 2
                   : log(size) - log(scale),
               complex_arg_z_$0(z));
}
INLINE $02 complex_log10_z_$0($02 z) { return complex_log_z_$0(z) / log(($0)10); }

INLINE $02 complex_pow_zz_$0($02 a, $02 b) {
  if (all(b == 0)) return ($02)(1, 0);
  if (all(a == 0) && b.x > 0) return ($02)(0, 0);
  return complex_exp_z_$0(complex_multiply_zz_$0(complex_log_z_$0(a), b));
}
INLINE $02 complex_pow_zr_$0($02 a, $0 b) { return complex_pow_zz_$0(a, ($02)(b, 0)); }
INLINE $02 complex_pow_rz_$0($0 a, $02 b) { return complex_pow_zz_$0(($02)(a, 0), b); }

INLINE $02 complex_sinh_z_$0($02 z) {
  return ($02)(sinh(z.x) * cos(z.y), z.y == 0 ? z.y : cosh(z.x) * sin(z.y));
}
INLINE $02 complex_cosh_z_$0($02 z) {
  return ($02)(cosh(z.x) * cos(z.y), z.y == 0 ? z.y : sinh(z.x) * sin(z.y));
}
// From 20 on, the real part rounds to 1, and the squares would soon overflow.
INLINE $02 complex_tanh_z_$0($02 z) {
  const $0 c = cos(z.y), s = sin(z.y), h = sinh(z.x);
  if (fabs(z.x) > 20) return ($02)(sign(z.x), s * c / h / h);
  return ($02)(h * cosh(z.x), s * c) / (h * h + c * c);
}

// Each is the hyperbolic function of iz, and the odd ones are then divided by i.
INLINE $02 complex_turn_$0($02 z) { return ($02)(-z.y, z.x); }
INLINE $02 complex_cos_z_$0($02 z) { return complex_cosh_z_$0(complex_turn_$0(z)); }
INLINE $02 complex_sin_z_$0($02 z) { return -complex_turn_$0(complex_sinh_z_$0(complex_turn_$0(z))); }
INLINE $02 complex_tan_z_$0($02 z) { return -complex_turn_$0(complex_tanh_z_$0(complex_turn_$0(z))); }
)CL";

/// The function `name` of that code, for operands of which the widest has the type `complex`.
UPSWEEP_COLD inline term emit_complex(declarations& out, std::string_view name,
                                      std::span<const term> operands, const device_type& complex,
                                      const device_type& result) {
  const device_type& part = *complex.element;
  out.add_once(format(complex_code, {out.name_of(part), part.size == 4 ? "FLT_MAX" : "DBL_MAX"}));
  std::string letters;
  std::string values;
  for (const term& operand : operands) {
    const bool is_complex = operand.type->kind == device_type::form::complex;
    letters += is_complex ? 'z' : 'r';
    append_item(values, convert(out, operand, is_complex ? complex : part).code);
  }
  return {format("complex_$0_$1_$2($3)", {name, letters, part.name, values}), &result};
}

}  // namespace upsweep::detail
