// Where a compaction packs a tile before it knows the tile's place in the output.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file pack_room{"pack_room.hpp", __LINE__, R"CL(
typedef struct {
  chain_room_t chain;
#if !SERIAL
  strips_t strips;
#endif
  keys_t kept[SERIAL ? (1 + SPLITS) * (TILE + 1) : TILE];
#if FOLDS
  value_t totals[TILE + SERIAL];  // of the run that ends before each kept key, within the tile
#endif
  acc_t total, before;
  uint starts_kept;
} room_t;

// The keys that are not kept follow the others, whose number a CPU does not know in time.
#define OTHER_KEYS(room, kept_count) ((room)->kept + (SERIAL ? TILE + 1 : (kept_count)))

// Where a key is judged by its predecessor, the first is always kept.
INLINE bool is_kept(const env_t* env, bool is_first, keys_t previous, keys_t key) {
  return (LOOKS_BEHIND && is_first) || keeps(env, previous, key);
}

// In place, a later tile may overwrite this one as soon as it sees the total. Loads that the total
// does not depend on could still be under way then.
INLINE void offer_read_tile(const chain_t* chain, partial_t total, bool in_place) {
  if (SINGLE_PASS && in_place && IS_LEADER) order_memory();
  chain_offer(chain, total);
}
)CL"};

}  // namespace upsweep::detail::kernels
