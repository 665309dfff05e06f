// A scan's tile under the GPU policy. It stays in registers while the group finds the total before
// it.
//
// The tile is ROWS rows of GROUP_SIZE chunks, and each item holds one chunk of every row, so that
// neighbours touch neighbouring memory. Only the chunks' totals pass through local memory. There
// each item scans a strip of ROWS consecutive totals, which leaves one collective for the whole
// tile.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file scan_tile_shared{"scan_tile_shared.hpp", __LINE__, R"CL(
#define CHUNK_OF(row) ((row) * GROUP_SIZE + ITEM)
#define HEADS_OF(row) ((heads_t)(heads >> (row) * CHUNK) & ((1u << CHUNK) - 1))
#define STRIP_STRIDE (ROWS | 1)  // odd, so that strips start in different banks

typedef struct {
  chain_room_t chain;
  acc_t strip_values[GROUP_SIZE * STRIP_STRIDE];
  partial_t before_strip[GROUP_SIZE];
  acc_t before_tile;
  uchar strip_heads[SEGMENTED ? GROUP_SIZE * STRIP_STRIDE : 1];
} room_t;

INLINE partial_t get_total(local room_t* room, uint strip, uint place) {
  const uint at = strip * STRIP_STRIDE + place;
  return partial_of(room->strip_values[at], SEGMENTED && room->strip_heads[at]);
}

INLINE void put_total(local room_t* room, uint strip, uint place, partial_t total) {
  const uint at = strip * STRIP_STRIDE + place;
  room->strip_values[at] = total.value;
  if (SEGMENTED) room->strip_heads[at] = HAS_HEAD(total);
}

// Returns the heads of all this item's elements, one bit each.
INLINE ulong load_rows(const env_t* env, ulong from, ulong last, int mode, chunk_t* rows) {
  ulong heads = 0;
  FOR_ROWS(row) {
    const ulong i = from + CHUNK_OF(row) * CHUNK;
    heads |= (ulong)load_heads(env, i, last, mode, row == 0) << row * CHUNK;
  }
  FOR_ROWS(row) load_chunk(env, from + CHUNK_OF(row) * CHUNK, last, mode, &rows[row]);
  return heads;
}

INLINE void store_rows(const env_t* env, local room_t* room, ulong from, ulong last, int mode,
                       const chunk_t* rows, ulong heads) {
  const partial_t before_tile = partial_of(room->before_tile, false);
  FOR_ROWS(row) {
    const bool is_first = row == 0 && ITEM == 0;
    const uint previous = is_first ? 0 : CHUNK_OF(row) - 1, strip = previous / ROWS;
    partial_t before = get_total(room, strip, previous % ROWS);
    if (strip > 0) before = join(env, room->before_strip[strip], before);
    if (from > 0) before = is_first ? before_tile : join(env, before_tile, before);
    store_chunk(env, from + CHUNK_OF(row) * CHUNK, last, mode, &rows[row], HEADS_OF(row),
                !is_first || from > 0, before.value);
  }
}

INLINE void scan_tile(const env_t* env, chain_t* chain, local room_t* room, ulong from, ulong n,
                      bool streaming) {
  const bool is_whole = from + TILE <= n;
  bool is_aligned = input_aligned(env, from);
#if SEGMENTED
  is_aligned &= keys_aligned(env, from);
#endif
  chunk_t rows[ROWS];
  ulong heads = !is_whole    ? load_rows(env, from, n - 1, GUARDED, rows)
                : is_aligned ? load_rows(env, from, n - 1, ALIGNED, rows)
                             : load_rows(env, from, n - 1, UNALIGNED, rows);
  if (!SEGMENTED) heads &= 1;  // tells the compiler so

  FOR_ROWS(row) {
    put_total(room, CHUNK_OF(row) / ROWS, CHUNK_OF(row) % ROWS,
              scan_chunk(env, &rows[row], HEADS_OF(row)));
  }
  sync_group();

  partial_t strip = get_total(room, ITEM, 0);
  FOR_ROWS(place) if (place > 0) {
    strip = join(env, strip, get_total(room, ITEM, place));
    put_total(room, ITEM, place, strip);
  }
  const partial_t before_strip = group_scan(env, &room->chain.exchange, strip);
  room->before_strip[ITEM] = before_strip;
  if (WARP == WARPS - 1) {
    const partial_t total = GROUP_SIZE > 1 ? join(env, before_strip, strip) : strip;
    const acc_t before_tile = chain_link(env, chain, &room->chain, total);
    if (IS_LEADER) room->before_tile = before_tile;
  }
  sync_group();

  if (chain->writes) {
    if (is_whole && output_aligned(env, from)) {
      store_rows(env, room, from, n - 1, STREAMED, rows, heads);
    } else {
      store_rows(env, room, from, n - 1, GUARDED, rows, heads);
    }
  }
  if (!GROUPS_START_IN_ORDER) sync_group();  // before the next tile takes the room
  chain_next(chain, &room->chain);
}
)CL"};

}  // namespace upsweep::detail::kernels
