// Turns random words into other distributions. functional/formula.hpp fills in the names.
#pragma once

#include <string_view>

namespace upsweep::detail::kernels {

/// `start` and `width` were divided by `scale`, lest they overflow. Rounding gives each end half a
/// share, so the upper end is sent to the lower.
inline constexpr std::string_view uniform_real = R"CL(
INLINE $0` @($1` word, $0 low, $0 high, $0 start, $0 width, $0 scale) {
  const int digits = sizeof($0) == 4 ? 24 : 53;
  const $0` fraction = CAST`($0, word >> (8 * sizeof($1) - digits)) * (1 / ($0)(1L << digits));
  const $0` x = (start + fraction * width) * scale;
  return x < high ? x : ($0`)low;
})CL";

/// `word` as a fraction of `span + 1`, with 32 bits after the point.
inline constexpr std::string_view scaled_word = R"CL(
INLINE ulong` @(ulong` word, uint span) {
  const ulong` high = word >> 32, low = word & 0xffffffff;
  return high * (ulong)span + high + ((low * (ulong)span + low) >> 32);
})CL";

inline constexpr std::string_view narrow_uniform_int = R"CL(
INLINE $0` @(ulong` scaled, uint low) { return CAST`($0, CAST`(uint, scaled >> 32) + low); })CL";

/// The top of the product of 128 bits and `span + 1`.
inline constexpr std::string_view wide_uniform_int = R"CL(
INLINE $0 @(ulong2 word, ulong low, ulong span) {
  const ulong count = span + 1, middle = word.y * count;
  if (count == 0) return low + word.y;
  return low + mul_hi(word.y, count) + (middle + mul_hi(word.x, count) < middle);
})CL";

inline constexpr std::string_view bernoulli = R"CL(
INLINE uchar` @(uint` word, uint last_true, uchar is_possible) {
  return TEST`(word <= last_true) & is_possible;
})CL";

/// A column of the alias table holds its own index below its threshold, and another from there on.
inline constexpr std::string_view alias_choice = R"CL(
INLINE $0 @(uint2 column, ulong scaled) {
  return (uint)scaled < column.x ? (uint)(scaled >> 32) : column.y;
})CL";

/// Inverts the normal distribution, so that a value takes one word and no neighbour. With `tails`
/// the chance of lying further out on either side, and `w = -log(1 - (1 - tails)^2)`, the value is
/// `1 - tails` times a smooth function of `1 / (w + c)`. Each polynomial interpolates that function
/// at Chebyshev's nodes, over all that a word can reach, to within 4 units in the last place.
inline constexpr std::string_view normal_float = R"CL(
INLINE float` @(uint` word, float mean, float deviation) {
#pragma OPENCL FP_CONTRACT ON
  const float terms[] = {
      -0.00221180962f, 0.00519546308f, 0.00531996693f, -0.0160906184f, -0.0193606447f,
      0.0529721156f, 0.0108134365f, -0.0406669751f, -0.13334915f, 0.239870504f,
      -0.126061067f, 0.671653509f, -2.33491778f, 2.96209335f};
  const float` tails = (CAST`(float, word >> 1) + 0.5f) * 0x1p-31f;
  // The logarithm of a number that is known to be normal: its exponent, and a series for the rest.
  const int` bits = as_int`(tails * (2 - tails)), exponent = (bits - 0x3f3504f3) >> 23;
  const float` rest = as_float`(bits - (exponent << 23)), s = (rest - 1) / (rest + 1), s2 = s * s;
  const float` series = ((s2 * (2.f / 7) + 2.f / 5) * s2 + 2.f / 3) * s2 + 2;
  const float` u = 25.5f / (9 - CAST`(float, exponent) * M_LN2_F - s * series) - 1.8125f;
  float` sum = terms[0];
  _Pragma("unroll") for (int k = 1; k < 14; ++k) sum = sum * u + terms[k];
  return mean + deviation * sum * ((word & 1) != 0 ? tails - 1 : 1 - tails);
})CL";

inline constexpr std::string_view normal_double = R"CL(
INLINE double` @(ulong` word, double mean, double deviation) {
#pragma OPENCL FP_CONTRACT ON
  const double terms[] = {
      2.7526619528415196e-05, 3.9217138364177545e-05, -0.0002568659218798525,
      -0.00041624065136903896, 0.0010372650265347229, 0.0020421488097714553,
      -0.002204827473017309, -0.0060399068615645006, 0.0018404741900346102,
      0.011614287387628913, 0.003102644142874382, -0.01386407482046173,
      -0.012356860261785374, 0.00620618441639198, 0.01790748396715193,
      0.011243471326615425, -0.00820063053821493, -0.024752332429746993,
      -0.017739407983957286, 0.014818876596710271, 0.037689860237088146,
      0.022461840282598147, -0.01970119527955164, -0.05210784698638331,
      -0.04856281415470805, 0.028280681487632218, 0.10527997444437055,
      0.08558846069653334, -0.09827111138473832, -0.15173325636902085,
      -0.11086327120096902, 0.2106673144439959, 0.0627875884300691,
      0.3880768160724176, -0.5412262485050937, 0.779373634221502,
      -3.324075471047704, 3.8994860711864385};
  const double` tails = (CAST`(double, word >> 1) + 0.5) * 0x1p-63;
  const double` u = 37 / (14 - log(tails * (2 - tails))) - 1.640625;
  double` sum = terms[0];
  _Pragma("unroll") for (int k = 1; k < 38; ++k) sum = sum * u + terms[k];
  return mean + deviation * sum * ((word & 1) != 0 ? tails - 1 : 1 - tails);
})CL";

}  // namespace upsweep::detail::kernels
