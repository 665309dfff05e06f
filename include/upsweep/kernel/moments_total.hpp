// The total of a pass for the mean and variance. Totals merge by the distance between their means,
// so no large sums cancel.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file moments_total{"moments_total.hpp", __LINE__, R"CL(
// A sum, and what rounding took from it.
typedef struct { real value, lost; } exact_t;

INLINE exact_t exact_add(exact_t a, real b) {
  const real addend = b + a.lost, sum = a.value + addend, added = sum - a.value;
  const real lost = (a.value - (sum - added)) + (addend - added);
  return (exact_t){sum, isfinite(lost) ? lost : 0};
}

typedef struct {
  ulong count;
  exact_t mean;
  exact_t squares;  // of the distances from the mean
} acc_t;

INLINE acc_t combine(const env_t* env, acc_t one, acc_t other) {
  const bool is_first_larger = one.count >= other.count;
  acc_t a = is_first_larger ? one : other;
  const acc_t b = is_first_larger ? other : one;
  const real weight = (real)b.count / (real)(a.count + b.count);
  const real apart = (b.mean.value - a.mean.value) + (b.mean.lost - a.mean.lost);
  const real between = apart * weight * apart * (real)a.count;
  if (b.count != 0) {
    a.mean = isfinite(apart) ? exact_add(a.mean, apart * weight)
                             : (exact_t){a.mean.value * (1 - weight) + b.mean.value * weight, 0};
    a.squares = exact_add(a.squares, b.squares.value + between);
    a.count += b.count;
  }
  return a;
}
)CL"};

}  // namespace upsweep::detail::kernels
