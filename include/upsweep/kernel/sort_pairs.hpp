// The two runs that a tile helps to merge. The next inclusion of merge_path.hpp cuts them.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file sort_pairs{"sort_pairs.hpp", __LINE__, R"CL(
typedef struct {
  store_t store;
  ulong first, second;  // where the runs start
  ulong end;
} pair_t;

INLINE pair_t pair_for(store_t spare, long_tile_t tile, uint pass) {
  const ulong run = (ulong)TILE << pass, first = (tile.index >> pass & ~1UL) * run;
  return (pair_t){store_before(spare, tile.length, pass), tile.start + first,
                  tile.start + min(first + run, tile.length),
                  tile.start + min(first + 2 * run, tile.length)};
}

#define PATH(name) pair_##name
#define PLACE ulong
#define SOURCE pair_t
#define KEY(side, place) \
  item_at(env, source.store, (side == 0 ? source.first : source.second) + place)
)CL"};

}  // namespace upsweep::detail::kernels
