// The first launch of a segmented sort: deals the segments out to tiles.
//
// The range is cut into windows a little shorter than a tile. The segments that start in a window
// share one tile. Only the last of them can be too long for that, and then it gets tiles of its
// own.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file sort_windows{"sort_windows.hpp", __LINE__, R"CL(
kernel KERNEL_ATTRIBUTES
void sort_windows(global progress_t* progress, global long_tile_t* long_tiles, ulong n,
                  global window_t* windows, ulong segments, ulong window,
                  ulong tile ENV_PARAMETERS) {
  const env_t state = ENV_VALUES, *env = &state;

  bool falls = false;
  const ulong each = (segments + get_num_groups(0) - 1) / get_num_groups(0);
  const ulong last = min((get_group_id(0) + 1) * each, segments);
  for (ulong s = get_group_id(0) * each + ITEM; s < last; s += GROUP_SIZE) {
    falls |= offsets_at(env, s) > offsets_at(env, s + 1);
  }
  if (falls) atomic_or(&progress->offsets_fall, 1);

  const ulong base = offset_within(env, 0, 0, n);
  const ulong window_count = (offset_within(env, segments, base, n) - base + window - 1) / window;
  if (get_global_id(0) == 0) progress->windows = window_count;
  for (ulong w = get_global_id(0); w < window_count; w += get_global_size(0)) {
    const ulong from = base + w * window, to = from + window;
    const ulong segment = segment_from(env, 0, segments, from);
    ulong end = segment_from(env, 0, segments, min(to, n));
    const ulong first = offset_within(env, segment, 0, n);
    ulong stop = offset_within(env, end, 0, n);
    if (segment < end && stop - first > tile) {
      const ulong start = offset_within(env, --end, 0, n);
      long_tiles[atomic_inc(&progress->long_tiles)] = (long_tile_t){start, stop - start, 0};
      stop = start;
    }
    windows[w] = (window_t){first, stop - first, segment, end - segment};

    // A later tile of a segment that began in an earlier window may start in this one.
    if (segment == 0) continue;
    const ulong start = offset_within(env, segment - 1, 0, n);
    const ulong index = (from - start + tile - 1) / tile;
    if (start + index * tile < min(to, first)) {
      long_tiles[atomic_inc(&progress->long_tiles)] = (long_tile_t){start, first - start, index};
    }
  }
}
)CL"};

}  // namespace upsweep::detail::kernels
