// How a merge sort cuts a segment: into tiles from its start, which make runs of 2^pass tiles. A
// sort without segments has just one.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file sort_runs{"sort_runs.hpp", __LINE__, R"CL(
// What the launches of a sort tell each other. It starts as zeros, and the jobs of a pass follow
// it.
typedef struct {
  ulong windows;
  uint offsets_fall, long_tiles;
  struct { uint jobs, cuts_cross; } passes[64];
} progress_t;

// One tile of a segment that has tiles of its own.
typedef struct { ulong start, length, index; } long_tile_t;

INLINE long_tile_t long_tile(global const long_tile_t* listed, ulong n, ulong number) {
  return HAS_SEGMENTS ? listed[number] : (long_tile_t){0, n, number};
}

INLINE uint items_in(long_tile_t tile) { return min(tile.length - tile.index * TILE, (ulong)TILE); }

INLINE uint passes_for(ulong length) { return 64 - clz((length - 1) / TILE); }

// Each segment starts in the store from which its last pass leads home.
INLINE store_t store_before(store_t spare, ulong length, uint pass) {
  return (passes_for(length) - pass) % 2 != 0 ? spare : HOME;
}

// The short segments that start in one window of the range, and share a tile.
typedef struct { ulong first, count, segment, segments; } window_t;

typedef char host_leaves_room[sizeof(progress_t) <= PROGRESS_BYTES &&
                              sizeof(long_tile_t) <= RECORD_BYTES &&
                              sizeof(window_t) <= RECORD_BYTES ? 1 : -1];
)CL"};

}  // namespace upsweep::detail::kernels
