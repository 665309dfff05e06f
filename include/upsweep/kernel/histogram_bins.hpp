// The ways to find an element's bin. Each gives `bin_of`, which is BINS for an element in none.
// skeleton/histogram_bins.hpp works out the values that they name.
#pragma once

#include <string_view>

namespace upsweep::detail::kernels {

/// `offset * BINS / width` as a product with a fixed-point number, which has twice an offset's bits
/// after the point and is rounded up. Its error is below `1 / width`, so the whole part is exact.
inline constexpr std::string_view integer_bins = R"CL(
INLINE uint` bin_of`(const env_t* env, sample` element) {
  const level` x = CAST`(level, element), offset = x - LOW;
#if WIDE
  const level` upper = offset * UPPER_FRACTION, sum = upper + mul_hi(offset, (level`)LOWER_FRACTION);
  const level` part = mul_hi(offset, (level`)UPPER_FRACTION) + (sum < upper ? (level`)1 : (level`)0);
#else
  const ulong` wide = CAST`(ulong, offset);
  const level` part = CAST`(level, (wide * UPPER_FRACTION + (wide * LOWER_FRACTION >> 32)) >> 32);
#endif
  return CHOOSE`(int, x - LEAST <= SPAN, CAST`(uint, offset * WHOLE + part), (uint`)BINS);
}
)CL";

inline constexpr std::string_view floating_bins = R"CL(
INLINE uint` bin_of`(const env_t* env, sample` element) {
  const level` x = CAST`(level, element);
  const uint` bin = CAST`(uint, CAST`(int, (x - LOW) * SCALE)), last = (uint`)(BINS - 1);
  return CHOOSE`(int, x >= LOW && x < HIGH, bin < last ? bin : last, (uint`)BINS);
}
)CL";

/// A chunk's searches go in step, so that their loads overlap.
inline constexpr std::string_view edge_bins = R"CL(
#define FIND_BINS(elements, bins) search_edges(env, elements, bins, CHUNK)
INLINE void search_edges(const env_t* env, const sample* elements, uint* bins, const uint width) {
  FOR_CHUNK(j) if (j < width) bins[j] = 0;
  for (uint left = BINS; left > 1; left -= left / 2) {
    FOR_CHUNK(j) if (j < width) {
      bins[j] += left / 2 & -(uint)(edges_at(env, bins[j] + left / 2) <= (edges_t)elements[j]);
    }
  }
  const edges_t low = edges_at(env, 0), high = edges_at(env, BINS);
  FOR_CHUNK(j) if (j < width) {
    bins[j] = ((edges_t)elements[j] >= low) & ((edges_t)elements[j] < high) ? bins[j] : BINS;
  }
}
INLINE uint bin_of(const env_t* env, sample element) {
  uint bin;
  search_edges(env, &element, &bin, 1);
  return bin;
}
)CL";

}  // namespace upsweep::detail::kernels
