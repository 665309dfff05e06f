// A merge's tile under the GPU policy. Its keys go to local memory, where each item cuts out ROWS
// steps and takes them in registers. The keys go back in their new order, and then out.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file merge_tile_shared{"merge_tile_shared.hpp", __LINE__, R"CL(
typedef struct {
#if SETS
  chain_room_t chain;
  count_t first_kept;
  uint kept;
#endif
  whole_cut_t cuts[2];
  merged_t keys[TILE + ROWS + 2];  // an item reads on when it has run out
  ushort sources[HAS_VALUES ? TILE : 1];
} room_t;

INLINE part_t find_part(const env_t* env, local room_t* room, global const whole_cut_t* cuts,
                        whole_cut_t size, ulong tile) {
  if (cuts != 0) return part_between(cuts[tile], cuts[tile + 1], TILE);
  for (uint end = ITEM; end < 2; end += GROUP_SIZE) {
    room->cuts[end] = cut_after(env, size, (tile + end) * TILE_STEPS);
  }
  sync_group();
  return part_between(room->cuts[0], room->cuts[1], TILE);
}

INLINE void load_part(const env_t* env, local room_t* room, part_t part, tile_cut_t size) {
  merged_t keys[ROWS];
  FOR_ROWS(row) {
    const uint place = CHUNK_OF(row);
    if (place < size.first) {
      keys[row] = first_at(env, part.from.first + ITEM + row * GROUP_SIZE);
    } else if (place < size.first + size.second) {
      keys[row] = second_at(env, part.from.second - size.first + ITEM + row * GROUP_SIZE);
    }
  }
  FOR_ROWS(row) room->keys[CHUNK_OF(row)] = keys[row];
}

INLINE void merge_tile(const env_t* env, chain_t* chain, local room_t* room, sink_t sink,
                       global const whole_cut_t* cuts, whole_cut_t whole) {
  const part_t part = find_part(env, room, cuts, whole, chain->tile);
  const tile_cut_t size = {part.size.first, part.size.second};
  load_part(env, room, part, size);
  sync_group();
  const uint steps = size.first + size.second;
  const tile_cut_t cut = tile_cut(env, room->keys, size, min(ITEM * ROWS, steps));
  note_t notes[ROWS + SETS];

#if SETS
  // Most warps are far from both ranges' ends, and need not look out for them.
  const bool near_end = min(size.first - cut.first, size.second - cut.second) <= ROWS;
  const uint kept = warp_ballot(near_end) ? walk(env, room->keys, 0, size, cut, true, notes).bits
                                          : walk(env, room->keys, 0, size, cut, false, notes).bits;
  const partial_t mine = {{popcount(kept)}};
  const uint before = group_scan(env, &room->chain.exchange, mine).value.count * (ITEM > 0);
  const partial_t total = {{before + popcount(kept)}};
  chain_offer(chain, total);
  // Only unsorted keys can overfill the tile.
  local note_t* to = room->keys + min(before, (uint)TILE);
  UNROLL for (uint step = 0; step <= ROWS; ++step) if (BIT(kept, step)) *to++ = notes[step];
  if (WARP == WARPS - 1) {
    const acc_t earlier = chain_link(env, chain, &room->chain, total);
    if (IS_LEADER) room->first_kept = chain->tile > 0 ? earlier.count : 0;
    if (IS_LEADER) room->kept = chain->writes ? min((uint)total.value.count, (uint)TILE) : 0;
  }
  sync_group();
  FLUSH(output, merged_t, room->keys, room->kept, room->first_kept, sink.limit, false)
#else
  walk(env, room->keys, 0, size, cut, true, notes);
  if (!HAS_VALUES) sync_group();
  FOR_ROWS(step) room->NOTES[ITEM * ROWS + step] = notes[step];
  sync_group();
  const ulong first = (ulong)chain->tile * TILE_STEPS + ITEM;
  FOR_ROWS(row) if (CHUNK_OF(row) < steps) {
#if HAS_VALUES
    const uint source = room->sources[CHUNK_OF(row)];
    values_put(env, first + row * GROUP_SIZE,
               source < size.first ? first_values_at(env, part.from.first + source)
                                   : second_values_at(env, part.from.second - size.first + source));
#else
    const uint source = CHUNK_OF(row);
#endif
    output_put(env, first + row * GROUP_SIZE, room->keys[source]);
  }
#endif
  if (!GROUPS_START_IN_ORDER) sync_group();  // before the next tile takes the room
}
)CL"};

}  // namespace upsweep::detail::kernels
