// The bounds of a sort's segments.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file sort_offsets{"sort_offsets.hpp", __LINE__, R"CL(
// Offsets may be wrong in any way, so each is brought into a range before it is used.
INLINE ulong offset_within(const env_t* env, ulong segment, ulong from, ulong to) {
  return clamp(offsets_at(env, segment), (long)from, (long)to);
}

// The first segment from `low` up to `high` that starts at or after `position`, or `high`.
INLINE ulong segment_from(const env_t* env, ulong low, ulong high, ulong position) {
  while (low < high) {
    const ulong middle = (low + high) / 2;
    if (max(offsets_at(env, middle), 0L) >= (long)position) high = middle; else low = middle + 1;
  }
  return low;
}

INLINE uint offset_in(const env_t* env, ulong segment, ulong first, uint count) {
  return offset_within(env, segment, first, first + count) - first;
}
)CL"};

}  // namespace upsweep::detail::kernels
