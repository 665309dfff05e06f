// What a scan does with one element. Element 0 is a segment head in every scan.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file scan_elements{"scan_elements.hpp", __LINE__, R"CL(
INLINE bool is_head(const env_t* env, ulong i) {
#if SEGMENTED
  return i == 0 || starts_segment(env, keys_at(env, i - 1), keys_at(env, i));
#else
  return i == 0;
#endif
}

// The output at an element, from the totals before it and through it.
INLINE acc_t result_of(const env_t* env, bool head, acc_t before, acc_t through) {
#if EXCLUSIVE
  return head ? initial(env) : before;
#else
  return through;
#endif
}

// Scans [from, to) after `total`, which is not used if `from` is a head, and returns the new total.
INLINE acc_t scan_elements(const env_t* env, acc_t total, ulong from, ulong to, bool writes) {
  for (ulong i = from; i < to; ++i) {
    const bool head = is_head(env, i);
    const acc_t value = input_at(env, i);
    // Both are computed, since a branch on heads would be mispredicted.
    const acc_t started = seed(env, value), continued = combine(env, i == 0 ? value : total, value);
    const acc_t through = head ? started : continued;
    if (writes) output_put(env, i, result_of(env, head, total, through));
    total = through;
  }
  return total;
}
)CL"};

}  // namespace upsweep::detail::kernels
