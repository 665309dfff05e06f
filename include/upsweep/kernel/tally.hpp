// The total that a compaction scans: how many elements are kept and, if it FOLDS, the fold of the
// values since the last of them.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file tally{"tally.hpp", __LINE__, R"CL(
#if FOLDS
typedef struct { MEMBERS(count_t, count, value_t, value) } acc_t;
#else
typedef struct { count_t count; } acc_t;
#endif

INLINE acc_t combine(const env_t* env, acc_t a, acc_t b) {
#if FOLDS
  b.value = b.count != 0 ? b.value : fold(env, a.value, b.value);
#endif
  b.count += a.count;
  return b;
}

#define RESTARTS(total) ((total).count != 0)

#if FLOATING_SUM
typedef value_t sum_t;
#define EACH_SUM(DO) DO(.value, )
#endif
)CL"};

}  // namespace upsweep::detail::kernels
