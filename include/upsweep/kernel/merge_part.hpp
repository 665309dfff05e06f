// The part of a merge that lies between two cuts.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file merge_part{"merge_part.hpp", __LINE__, R"CL(
typedef struct { whole_cut_t from, size; } part_t;

INLINE whole_cut_t cut_after(const env_t* env, whole_cut_t size, ulong steps) {
  return whole_cut(env, 0, size, min(steps, size.first + size.second));
}

// Cuts of unsorted ranges can cross. The part still lies inside the ranges, and has at most `most`
// keys.
INLINE part_t part_between(whole_cut_t from, whole_cut_t to, ulong most) {
  const ulong first = min(sub_sat(to.first, from.first), most);
  return (part_t){from, {first, min(sub_sat(to.second, from.second), most - first)}};
}
)CL"};

}  // namespace upsweep::detail::kernels
