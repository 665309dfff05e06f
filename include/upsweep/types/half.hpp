// The 16-bit floating-point number.
#pragma once

#include <concepts>
#include <limits>
#include <upsweep/core/opencl.hpp>
// After opencl.hpp, which chooses the version of OpenCL.
#include <CL/cl_half.h>

namespace upsweep {

/// It is a storage format: arithmetic on it is done in `float`, and gives a `float`.
class half {
 public:
  half() = default;
  half(float value) : bits_(cl_half_from_float(value, CL_HALF_RTE)) {}
  /// Going through `float` would round twice.
  template <std::same_as<double> Double>
  half(Double value) : bits_(cl_half_from_double(value, CL_HALF_RTE)) {}

  operator float() const { return cl_half_to_float(bits_); }

  static constexpr half from_bits(cl_half bits) {
    half made{};
    made.bits_ = bits;
    return made;
  }
  constexpr cl_half bits() const { return bits_; }

  half& operator+=(float other) { return *this = *this + other; }
  half& operator-=(float other) { return *this = *this - other; }
  half& operator*=(float other) { return *this = *this * other; }
  half& operator/=(float other) { return *this = *this / other; }

 private:
  cl_half bits_;
};

}  // namespace upsweep

/// What it does not list, such as its radix and rounding, is as for `float`.
template <>
struct std::numeric_limits<upsweep::half> : std::numeric_limits<float> {
  static constexpr int digits = 11, digits10 = 3, max_digits10 = 5;
  static constexpr int min_exponent = -13, min_exponent10 = -4;
  static constexpr int max_exponent = 16, max_exponent10 = 4;

  static constexpr auto min() noexcept { return upsweep::half::from_bits(0x0400); }
  static constexpr auto max() noexcept { return upsweep::half::from_bits(0x7bff); }
  static constexpr auto lowest() noexcept { return upsweep::half::from_bits(0xfbff); }
  static constexpr auto epsilon() noexcept { return upsweep::half::from_bits(0x1400); }
  static constexpr auto round_error() noexcept { return upsweep::half::from_bits(0x3800); }
  static constexpr auto infinity() noexcept { return upsweep::half::from_bits(0x7c00); }
  static constexpr auto quiet_NaN() noexcept { return upsweep::half::from_bits(0x7e00); }
  static constexpr auto signaling_NaN() noexcept { return upsweep::half::from_bits(0x7d00); }
  static constexpr auto denorm_min() noexcept { return upsweep::half::from_bits(0x0001); }
};
