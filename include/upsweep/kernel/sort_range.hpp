// What a radix sort takes as its range: all `n` items or, IN_SEGMENT, one segment of them, whose
// bounds only the device knows.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file sort_range{"sort_range.hpp", __LINE__, R"CL(
#if IN_SEGMENT

// Starts a kernel: declares `env`, and makes `n` the range's length.
#define ENTER_RANGE(n, segment)                                                    \
  env_t state = ENV_VALUES;                                                        \
  const env_t* env = &state;                                                       \
  const ulong segment_start = offset_within(env, segment, 0, n);                   \
  n = offset_within(env, segment + 1, segment_start, n) - segment_start;           \
  if (n < 2) return;                                                               \
  state.SEGMENT_START = segment_start;

#define input_at(env, i) input_at(env, (env)->SEGMENT_START + (i))
#define input_aligned(env, i) input_aligned(env, (env)->SEGMENT_START + (i))
#define input_chunk(env, i, mode, to) input_chunk(env, (env)->SEGMENT_START + (i), mode, to)
#define output_aligned(env, i) output_aligned(env, (env)->SEGMENT_START + (i))
#define output_put(env, i, item) output_put(env, (env)->SEGMENT_START + (i), item)
#define output_put_chunk(env, i, mode, from) \
  output_put_chunk(env, (env)->SEGMENT_START + (i), mode, from)

#else
#define ENTER_RANGE(n, segment) const env_t state = ENV_VALUES, *env = &state;
#endif
)CL"};

}  // namespace upsweep::detail::kernels
