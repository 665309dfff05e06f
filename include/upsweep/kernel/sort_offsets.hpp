// The bounds of a sort's segments.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file sort_offsets{"sort_offsets.hpp", __LINE__, R"CL(
// Offsets may be wrong in any way, so each is brought into a range before it is used.
INLINE ulong offset_within(const env_t* env, ulong segment, ulong from, ulong to) {
  return clamp(offsets_at(env, segment), (long)from, (long)to);
}

INLINE uint offset_in(const env_t* env, ulong segment, ulong first, uint count) {
  return offset_within(env, segment, first, first + count) - first;
}
)CL"};

}  // namespace upsweep::detail::kernels
