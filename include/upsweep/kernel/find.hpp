// The find skeleton: the first position whose input is not zero and which `confirms` accepts.
//
// Groups take tiles by ticket. One that finds something moves the counter past the last tile: every
// earlier tile has been taken by then, and no later one matters.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file find_total{"find.hpp", __LINE__, R"CL(
typedef uint acc_t;
INLINE acc_t combine(const env_t* env, acc_t a, acc_t b) { return min(a, b); }
)CL"};

inline constexpr kernel_file find{"find.hpp", __LINE__, R"CL(
#define NOWHERE UINT_MAX

typedef struct {
  exchange_t exchange;
  uint tile, found;
} room_t;

#if SERIAL

// The first place in the tile, of those that this item looks at.
INLINE uint find_in_tile(const env_t* env, ulong from, ulong last) {
  const uint count = min(last - from + 1, (ulong)TILE);
  uint place = 0;
  for (; place + CHUNK <= count; place += CHUNK) {
    uchar flags[CHUNK];
    input_chunk(env, from + place, UNALIGNED, flags);
    if (!any_flag(flags)) continue;
    for (uint j = 0; j < CHUNK; ++j) {
      if (flags[j] && confirms(env, from + place + j)) return place + j;
    }
  }
  for (; place < count; ++place) {
    if (input_at(env, from + place) && confirms(env, from + place)) return place;
  }
  return NOWHERE;
}

#else

INLINE ulong load_flags(const env_t* env, ulong from, ulong last, int mode) {
  uchar flags[ROWS][CHUNK];
  FOR_ROWS(row) LOAD(input, flags[row], from + CHUNK_OF(row) * CHUNK, mode)
  ulong bits = 0;
  FOR_ROWS(row) FOR_CHUNK(j) bits |= (ulong)(flags[row][j] != 0) << (row * CHUNK + j);
  return bits;
}

INLINE uint find_in_tile(const env_t* env, ulong from, ulong last) {
#define FLAGS(mode) load_flags(env, from, last, mode)
  for (ulong bits = IN_BEST_MODE(FLAGS, input_aligned(env, from)); bits != 0; bits &= bits - 1) {
    const uint bit = 63 - clz(bits & -bits), place = CHUNK_OF(bit / CHUNK) * CHUNK + bit % CHUNK;
    if (from + place > last) break;
    if (confirms(env, from + place)) return place;
  }
  return NOWHERE;
}

#endif

// Looks at `count` positions from `start`, and answers with the position and its input. If it
// `follows` a launch that the host has not waited for, that one's find stands.
kernel KERNEL_ATTRIBUTES
void find(global ulong* board_words, uint epoch, uint groups, int is_first_pass,
          global ulong* answer, ulong start, uint count, int follows ENV_PARAMETERS) {
  const env_t state = ENV_VALUES, *env = &state;
  const board_t board = {board_words, epoch};
  volatile global uint* next_tile = (volatile global uint*)(board_words + 1);
  const bool is_settled = follows && answer[0] < start;
  const uint tiles = is_settled ? 0 : (count - 1) / TILE + 1;
  local room_t room;

  if (ITEM == 0) {
    room.found = NOWHERE;
    room.tile = !is_first_pass ? tiles : tiles <= groups ? get_group_id(0) : atomic_inc(next_tile);
  }
  sync_group();
  for (uint tile = room.tile; tile < tiles; tile = room.tile) {
    const uint place = find_in_tile(env, start + tile * TILE, start + count - 1);
    if (place != NOWHERE) atomic_min(&room.found, tile * TILE + place);
    sync_group();
    if (ITEM == 0) {
      if (tiles > groups && room.found != NOWHERE) atomic_max(next_tile, tiles);
      room.tile = tiles > groups ? atomic_inc(next_tile) : tiles;
    }
    sync_group();
  }

  carry_t first = carry_of(room.found);
  if (fold_groups(env, board, &room.exchange, groups, is_first_pass, &first) && ITEM == 0) {
    if (tiles > groups) atomic_xchg(next_tile, 0);
    if (!is_settled) {
      answer[0] = start + min(first.value, count);
      answer[1] = first.value != NOWHERE ? input_at(env, start + first.value) : 0;
    }
  }
}
)CL"};

}  // namespace upsweep::detail::kernels
