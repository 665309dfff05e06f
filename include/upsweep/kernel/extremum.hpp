// A reduction to the positions of extrema. It folds bare values, and notes only which tile held the
// best. Then it reads that one tile again for the position.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file extremum{"extremum.hpp", __LINE__, R"CL(
#if SERIAL

// The best of this item's part of the tile.
INLINE acc_t best_in_tile(const env_t* env, ulong from, ulong last) {
  const ulong to = min(from + TILE, last + 1);
  acc_t best;
  FOR_SIDES(side) best.value[side] = input_at(env, from);
  ulong i = from;
#ifdef HAS_precedes16
  typedef LANES(input_t) input_t16;
  union { input_t16 lanes; input_t at[CHUNK]; } next, kept[SIDES];
  FOR_SIDES(side) kept[side].lanes = (input_t16)best.value[side];
  for (; i + CHUNK <= to; i += CHUNK) {
    input_chunk(env, i, UNALIGNED, next.at);
    FOR_SIDES(side) {
      const input_t16 a = next.lanes, b = kept[side].lanes;
      const uchar16 wins = side == 0 ? precedes16(env, a, b) : precedes16(env, b, a);
      kept[side].lanes = __builtin_convertvector(wins, __typeof__(a < b)) != (__typeof__(a < b))0 ? a : b;
    }
  }
  FOR_SIDES(side) FOR_CHUNK(j) {
    best.value[side] = better(env, side, best.value[side], kept[side].at[j]);
  }
#endif
  for (; i < to; ++i) {
    const input_t next = input_at(env, i);
    FOR_SIDES(side) best.value[side] = better(env, side, best.value[side], next);
  }
  return best;
}

#else

INLINE acc_t best_in_rows(const env_t* env, ulong from, ulong last, int mode) {
  input_t values[ROWS][CHUNK];
  FOR_ROWS(row) LOAD(input, values[row], from + CHUNK_OF(row) * CHUNK, mode)
  acc_t best;
  FOR_SIDES(side) {
    best.value[side] = values[0][0];
    FOR_ROWS(row) FOR_CHUNK(j) if (row + j > 0) {
      best.value[side] = better(env, side, best.value[side], values[row][j]);
    }
  }
  return best;
}

INLINE acc_t best_in_tile(const env_t* env, ulong from, ulong last) {
#define BEST(mode) best_in_rows(env, from, last, mode)
  return IN_BEST_MODE(BEST, input_aligned(env, from));
}

#endif

// How far from its side's end of the tile this item first sees an element as good as `best`.
INLINE uint locate(const env_t* env, uint side, input_t best, ulong from, uint count) {
  uint found = count - 1;
  _Pragma("unroll 8") for (uint distance = ITEM; distance < count; distance += GROUP_SIZE) {
    const input_t seen = input_at(env, from + (side == 0 ? distance : count - 1 - distance));
    if (beats(env, side, best, seen)) continue;
    found = min(found, distance);
    if (SERIAL) break;
  }
  return found;
}

kernel KERNEL_ATTRIBUTES
void extremum(global ulong* board_words, uint epoch, uint groups, int is_first_pass,
              global ulong* answer, ulong n, ulong span ENV_PARAMETERS) {
  const env_t state = ENV_VALUES, *env = &state;
  local exchange_t exchange;
  local uint distances[SIDES];
  if (ITEM == 0) FOR_SIDES(side) distances[side] = UINT_MAX;

  carry_t total;
  if (FOLDS_ELEMENTS(is_first_pass)) {
    const ulong start = get_group_id(0) * span, to = min(start + span, n);
    acc_t mine;
    for (ulong from = start; from < to; from += TILE) {
      const acc_t next = best_in_tile(env, from, n - 1);
      FOR_SIDES(side) {
        const input_t kept = mine.value[side], met = next.value[side];
        if (from == start || (side == 0 ? beats(env, 0, met, kept) : !beats(env, 1, kept, met))) {
          mine.value[side] = met;
          mine.tile[side] = from / TILE;
        }
      }
    }
    total = carry_of(group_fold(env, &exchange, partial_of(mine, false), GROUP_SIZE).value);
  }
  if (!fold_groups(env, (board_t){board_words, epoch}, &exchange, groups, is_first_pass, &total)) {
    return;
  }

  uint counts[SIDES];
  FOR_SIDES(side) {
    const ulong from = (ulong)total.value.tile[side] * TILE;
    counts[side] = min(n - from, (ulong)TILE);
    const uint distance = locate(env, side, total.value.value[side], from, counts[side]);
    if (ITEM == 0 || distance < counts[side] - 1) atomic_min(&distances[side], distance);
  }
  sync_group();
  if (ITEM == 0) FOR_SIDES(side) {
    const uint place = side == 0 ? distances[side] : counts[side] - 1 - distances[side];
    answer[side] = (ulong)total.value.tile[side] * TILE + place;
  }
}
)CL"};

}  // namespace upsweep::detail::kernels
