// The map skeleton: output[i] = input[i], each evaluated once. One form serves both policies.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file map{"map.hpp", __LINE__, R"CL(
INLINE void map_tile(const env_t* env, ulong from, int load_mode, int store_mode) {
  const ulong i = from + ITEM * CHUNK;
  input_t values[ROWS][CHUNK];
  FOR_ROWS(row) input_chunk(env, i + row * GROUP_SIZE * CHUNK, load_mode, values[row]);
  FOR_ROWS(row) output_put_chunk(env, i + row * GROUP_SIZE * CHUNK, store_mode, values[row]);
}

// Neighbours take neighbouring elements, which fills lines better than chunks stored piecemeal.
INLINE void map_tile_singly(const env_t* env, ulong from) {
  input_t values[ROWS][CHUNK];
#define SINGLE(row, j) (from + ITEM + ((row) * CHUNK + (j)) * GROUP_SIZE)
  FOR_ROWS(row) FOR_CHUNK(j) values[row][j] = input_at(env, SINGLE(row, j));
  FOR_ROWS(row) FOR_CHUNK(j) output_put(env, SINGLE(row, j), values[row][j]);
}

// All whole chunks in [from, to).
INLINE void map_chunks(const env_t* env, ulong from, ulong to) {
  for (ulong i = from + ITEM * CHUNK; i + CHUNK <= to; i += GROUP_SIZE * CHUNK) {
    input_t values[CHUNK];
    input_chunk(env, i, UNALIGNED, values);
    output_put_chunk(env, i, UNALIGNED, values);
  }
}

INLINE void map_elements(const env_t* env, ulong from, ulong to) {
  for (ulong i = from + ITEM; i < to; i += GROUP_SIZE) output_put(env, i, input_at(env, i));
}

// The first `lead` elements bring the output to a whole word. Each group takes a `span` of
// the rest.
kernel KERNEL_ATTRIBUTES
void map(ulong n, ulong lead, ulong span, int streaming ENV_PARAMETERS) {
  // In `s = s * 2`, idle items must not read the scalar while the first one writes it. A
  // group of one has none, and with this exit PoCL 7.1 would run it twice.
  if (GROUP_SIZE > 1 && ITEM >= n) return;
  const env_t state = ENV_VALUES, *env = &state;
  ulong from = lead + get_group_id(0) * span;
  const ulong to = min(from + span, n);
  const bool has_lead = from == lead && lead > 0;

  // Nearly every group on a GPU ends here. In a short launch, fetching more code would show.
  if (!SERIAL && to - from == TILE && !has_lead && input_aligned(env, from) &&
      output_aligned(env, from)) {
    map_tile(env, from, ALIGNED, STREAMED);
    return;
  }

  if (output_aligned(env, from) && (streaming || !SERIAL)) {
    for (; from + TILE <= to; from += TILE) map_tile(env, from, UNALIGNED, STREAMED);
  } else if (!SERIAL) {
    for (; from + TILE <= to; from += TILE) map_tile_singly(env, from);
  }
  map_chunks(env, from, to);
  if (has_lead) map_elements(env, 0, lead);
  if (to == n) map_elements(env, n - (n - lead) % CHUNK, n);
}
)CL"};

}  // namespace upsweep::detail::kernels
