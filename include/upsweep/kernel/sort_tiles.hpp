// Sorts each tile by itself. Without `progress`, one tile holds all the segments.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file sort_tiles{"sort_tiles.hpp", __LINE__, R"CL(
kernel KERNEL_ATTRIBUTES
void sort_tiles(global progress_t* progress, global const long_tile_t* long_tiles, ulong n,
                global const window_t* windows, ulong segments, store_t spare ENV_PARAMETERS) {
  const env_t state = ENV_VALUES, *env = &state;
  local tile_t tile;

  ulong window_count = HAS_SEGMENTS, tiles = (n + TILE - 1) / TILE;
  if (HAS_SEGMENTS && progress != 0) {
    window_count = progress->windows;
    tiles = progress->offsets_fall ? 0 : window_count + progress->long_tiles;
  }
  for (ulong number = get_group_id(0); number < tiles; number += get_num_groups(0)) {
    window_t window = {0, n, 0, segments};
    store_t to = HOME;
    if (number >= window_count) {
      const long_tile_t own = long_tile(long_tiles, n, number - window_count);
      window = (window_t){own.start + own.index * TILE, items_in(own), 0, 0};
      to = store_before(spare, own.length, 0);
    }
#if HAS_SEGMENTS
    if (progress == 0) {
      window.first = offset_within(env, 0, 0, n);
      window.count = offset_within(env, segments, window.first, n) - window.first;
    } else if (number < window_count) {
      window = windows[number];
    }
#endif
    sort_tile(env, &tile, HOME, to, window.first, window.count, window.segment, window.segments,
              progress != 0);
    if (ONE_TILE_EACH) break;
  }
}
)CL"};

}  // namespace upsweep::detail::kernels
