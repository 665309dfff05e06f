// The two ranges of a merge, and which of their keys it keeps.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file merge_sides{"merge_sides.hpp", __LINE__, R"CL(
typedef first_t merged_t;

#define PATH(name) whole_##name
#define PLACE ulong
#define SOURCE int
#define KEY(side, place) (side == 0 ? first_at(env, place) : second_at(env, place))

// A set operation's cuts may fall a step short, so its tiles leave room for one more.
#define TILE_STEPS (GROUP_SIZE * ROWS - SETS)

INLINE bool is_kept(bool in_first, bool in_second) {
  return !in_second ? KEEPS_FIRST_ONLY : !in_first ? KEEPS_SECOND_ONLY : KEEPS_BOTH;
}

typedef struct {
  ulong limit;  // how many keys the output holds
  bool streaming;
} sink_t;

#if !SETS
typedef struct { uint tile; } chain_t;  // a plain merge's tiles need nothing from each other
#endif
)CL"};

}  // namespace upsweep::detail::kernels
