// The scan's compacting sink: writes the keys that `keeps` accepts, in order.
//
// If it SPLITS, the other keys go to a second output. If it FOLDS, each kept key starts a run, and
// the fold of that run's values goes to a second output. A tile reads all its input before it joins
// the chain, and writes no further than it has read, so a single pass may work in place.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file compact{"compact.hpp", __LINE__, R"CL(
// `answer` gets the number of kept keys. The limits are what the outputs hold.
kernel KERNEL_ATTRIBUTES
void compact(global ulong* board_words, uint epoch, uint tiles, uint span, int writes,
             global ulong* answer, ulong n, ulong kept_limit, ulong other_limit, int streaming,
             int in_place ENV_PARAMETERS) {
  const env_t state = ENV_VALUES, *env = &state;
  local room_t room;

  chain_t chain = chain_begin(env, (board_t){board_words, epoch}, &room.chain, tiles, span, writes);
  for (; chain.tile < chain.end; chain_next(&chain, &room.chain)) {
    const ulong from = (ulong)chain.tile * TILE;
    const uint count = min(n - from, (ulong)TILE);
    const acc_t total = pack_tile(env, &chain, &room, from, count, in_place);
    if (WARP == WARPS - 1) {
      const acc_t before = chain_link(env, &chain, &room.chain, partial_of(total, false));
      if (IS_LEADER) room.before = before;
    }
    sync_group();

    const count_t first = from > 0 ? room.before.count : 0;
    if (chain.writes) {
      FLUSH(kept, keys_t, room.kept, total.count, first, kept_limit, streaming)
#if SPLITS
      FLUSH(other, keys_t, OTHER_KEYS(&room, total.count), count - total.count, from - first,
            other_limit, streaming)
#elif FOLDS
      // The first kept key ends a run of earlier tiles, and the range's end ends the last run.
      FLUSH(other, value_t, room.totals + 1, sub_sat((uint)total.count, 1u), first, other_limit,
            streaming)
      if (ITEM == 0 && from > 0 && total.count > 0 && first <= other_limit) {
        const value_t earlier = room.before.value;
        other_put(env, first - 1, room.starts_kept ? earlier : fold(env, earlier, room.totals[0]));
      }
      if (IS_LEADER && from + count == n && first + total.count <= other_limit) {
        other_put(env, first + total.count - 1, carry_value(chain.carry).value);
      }
#endif
      if (IS_LEADER && from + count == n) *answer = first + total.count;
    }
    if (!GROUPS_START_IN_ORDER) sync_group();  // before the next tile takes the room
  }
  chain_end(&chain);
}
)CL"};

}  // namespace upsweep::detail::kernels
