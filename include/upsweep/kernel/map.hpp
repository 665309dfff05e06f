// The map skeleton: output[i] = input[i], each evaluated once. One form serves both policies.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file map{"map.hpp", __LINE__, R"CL(
INLINE void map_span(const env_t* env, ulong from, ulong to, int load_mode, int store_mode) {
  const uint stride = GROUP_SIZE * CHUNK;
  ulong i = from + ITEM * CHUNK;
  for (; from + TILE <= to; from += TILE, i += TILE) {
    input_t values[ROWS][CHUNK];
    FOR_ROWS(row) input_chunk(env, i + row * stride, load_mode, values[row]);
    FOR_ROWS(row) output_put_chunk(env, i + row * stride, store_mode, values[row]);
  }
  for (; ROWS * GROUP_SIZE > 1 && i + CHUNK <= to; i += stride) {
    input_t values[CHUNK];
    input_chunk(env, i, load_mode, values);
    output_put_chunk(env, i, store_mode, values);
  }
}

INLINE void map_elements(const env_t* env, ulong from, ulong to) {
  for (ulong i = from + ITEM; i < to; i += GROUP_SIZE) output_put(env, i, input_at(env, i));
}

// The first `lead` elements bring the output to a whole word. Each group takes a `span` of the rest.
kernel KNOWN_GROUP_SIZE
void map(ulong n, ulong lead, ulong span, int streaming ENV_PARAMETERS) {
  const env_t state = ENV_VALUES, *env = &state;
  const ulong from = lead + get_group_id(0) * span;
  const ulong to = min(from + span, n);

  if (!output_aligned(env, lead) || (NATIVE_CPU && !streaming)) {
    map_span(env, from, to, UNALIGNED, UNALIGNED);
  } else if (NATIVE_CPU || !input_aligned(env, lead)) {
    map_span(env, from, to, UNALIGNED, STREAMED);
  } else {
    map_span(env, from, to, ALIGNED, ALIGNED);
  }

  if (from == lead) map_elements(env, 0, lead);
  if (to == n) map_elements(env, n - (n - lead) % CHUNK, n);
}
)CL"};

}  // namespace upsweep::detail::kernels
