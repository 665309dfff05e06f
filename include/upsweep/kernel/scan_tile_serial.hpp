// A scan's tile under the CPU policy: total it, link it into the chain, then scan it from the
// cache. Tiles never hold element 0.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file scan_tile_serial{"scan_tile_serial.hpp", __LINE__, R"CL(
typedef struct { chain_room_t chain; } room_t;

// Only what follows the tile's last head counts, so with short segments this reads very little.
INLINE partial_t tile_total(const env_t* env, ulong from, ulong to) {
  ulong start = from;
  if (SEGMENTED) {
    start = to;
    while (start > from && !any_head(load_heads(env, start - CHUNK, 0, UNALIGNED, false))) {
      start -= CHUNK;
    }
    while (start > from && !is_head(env, --start)) {}
  }
  const bool head = SEGMENTED && is_head(env, start);
  const acc_t first = input_at(env, start);
  return partial_of(fold_run(env, head ? seed(env, first) : first, start + 1, to), head);
}

INLINE void scan_run(const env_t* env, acc_t prefix, ulong from, ulong to, int store_mode) {
  acc_t before = prefix;
  partial_t so_far;
  ulong i = from;
  for (; i + CHUNK <= to; i += CHUNK) {
    chunk_t chunk;
    const heads_t heads = load_heads(env, i, 0, UNALIGNED, false);
    load_chunk(env, i, 0, UNALIGNED, &chunk);
    const partial_t total = scan_chunk(env, &chunk, heads);
    store_chunk(env, i, 0, store_mode, &chunk, heads, true, before);
    if (EXACT) {
      before = join(env, partial_of(before, false), total).value;
    } else {
      // Small totals, added one by one to a large prefix, would be rounded away.
      so_far = i == from ? total : join(env, so_far, total);
      before = join(env, partial_of(prefix, false), so_far).value;
    }
  }
  scan_elements(env, before, i, to, true);
}

INLINE void scan_tile(const env_t* env, chain_t* chain, local room_t* room, ulong from, ulong n,
                      bool streaming) {
  const ulong to = min(from + TILE, n);
  // Nothing needs the last tile's total.
  const partial_t total = to < n ? tile_total(env, from, to) : partial_of(input_at(env, n - 1), false);
  const acc_t prefix = chain_link(env, chain, &room->chain, total);
  if (!chain->writes) return;
  if (NATIVE_CPU && streaming && output_aligned(env, from)) {
    scan_run(env, prefix, from, to, STREAMED);
  } else {
    scan_run(env, prefix, from, to, UNALIGNED);
  }
}
)CL"};

}  // namespace upsweep::detail::kernels
