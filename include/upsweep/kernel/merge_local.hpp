// Has the next inclusion of merge_path.hpp cut two ranges that lie side by side in local memory.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file merge_local{"merge_local.hpp", __LINE__, R"CL(
#define PATH(name) tile_##name
#define PLACE uint
#define SOURCE local const merged_t*
#define KEY(side, place) source[(side == 0 ? 0 : size.first) + place]
)CL"};

}  // namespace upsweep::detail::kernels
