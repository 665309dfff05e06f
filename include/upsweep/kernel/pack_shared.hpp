// Packs a compaction's tile under the GPU policy. It stays in registers while the group ranks it.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file pack_shared{"pack_shared.hpp", __LINE__, R"CL(
typedef struct {
  keys_t keys[CHUNK];
#if FOLDS
  value_t values[CHUNK];
#endif
} chunk_t;

// Returns which of this item's keys are kept, one bit each. In a short tile that FOLDS, one more is
// kept just past the end, which ends the last run like any other.
INLINE ulong load_rows(const env_t* env, ulong from, ulong last, int mode, chunk_t* rows) {
  FOR_ROWS(row) LOAD(keys, rows[row].keys, from + CHUNK_OF(row) * CHUNK, mode)
#if FOLDS
  FOR_ROWS(row) LOAD(input, rows[row].values, from + CHUNK_OF(row) * CHUNK, mode)
#endif
  ulong bits = 0;
  FOR_ROWS(row) {
    const ulong i = from + CHUNK_OF(row) * CHUNK;
    const bool is_first = row == 0 && i == 0;
    const ulong behind = is_first ? 0 : mode == GUARDED ? min(i - 1, last) : i - 1;
    keys_t previous = LOOKS_BEHIND ? keys_at(env, behind) : rows[row].keys[0];
    FOR_CHUNK(j) {
      const bool kept = mode == GUARDED && i + j > last
                            ? FOLDS && i + j == last + 1
                            : is_kept(env, is_first && j == 0, previous, rows[row].keys[j]);
      bits |= (ulong)kept << (row * CHUNK + j);
      previous = rows[row].keys[j];
    }
  }
  return bits;
}

INLINE acc_t tally_of(const chunk_t* chunk, uint kept, uint j) {
  acc_t own = {BIT(kept, j)};
#if FOLDS
  own.value = chunk->values[j];
#endif
  return own;
}

INLINE acc_t tally_chunk(const env_t* env, const chunk_t* chunk, uint kept) {
  acc_t total = tally_of(chunk, kept, 0);
  FOR_CHUNK(j) if (j > 0) total = combine(env, total, tally_of(chunk, kept, j));
  total.count = popcount(kept);  // the same, in one instruction
  return total;
}

INLINE void pack_row(const env_t* env, local room_t* room, uint row, const chunk_t* chunk, uint kept,
                     uint kept_in_tile) {
  const bool is_first = row == 0 && ITEM == 0;
  acc_t before = before_chunk(env, &room->strips, row).value;
  if (is_first) before.count = 0;
  FOR_CHUNK(j) {
    const uint rank = before.count, place = CHUNK_OF(row) * CHUNK + j;
    if (SPLITS || BIT(kept, j)) {
      room->kept[BIT(kept, j) ? rank : kept_in_tile + place - rank] = chunk->keys[j];
    }
#if FOLDS
    if (BIT(kept, j)) room->totals[rank] = before.value;
#endif
    const acc_t own = tally_of(chunk, kept, j);
    before = is_first && j == 0 ? own : combine(env, before, own);
  }
}

// Returns the tile's total. Its packed keys can be read after a barrier.
INLINE acc_t pack_tile(const env_t* env, const chain_t* chain, local room_t* room, ulong from,
                       uint count, bool in_place) {
  const ulong last = from + count - 1;
  bool is_aligned = keys_aligned(env, from);
#if FOLDS
  is_aligned &= input_aligned(env, from);
#endif
  chunk_t rows[ROWS];
#define KEPT(mode) load_rows(env, from, last, mode, rows)
  const ulong kept = IN_BEST_MODE(KEPT, is_aligned);
  PREFETCH_LATER_TILE(keys, chain)
#if FOLDS
  PREFETCH_LATER_TILE(input, chain)
#endif
  FOR_ROWS(row) {
    const acc_t total = tally_chunk(env, &rows[row], BITS_OF(kept, row));
    offer_total(&room->strips, row, partial_of(total, false));
  }
  const partial_t offered = scan_strips(env, &room->strips, &room->chain.exchange);
  offer_read_tile(chain, offered, in_place);
  if (IS_LEADER) room->total = offered.value;
  if (ITEM == 0) room->starts_kept = BIT(kept, 0);
  sync_group();

  acc_t total = room->total;
  FOR_ROWS(row) pack_row(env, room, row, &rows[row], BITS_OF(kept, row), total.count);
#if FOLDS
  sync_group();
  if (count < TILE) total.value = room->totals[--total.count];
#endif
  return total;
}
)CL"};

}  // namespace upsweep::detail::kernels
