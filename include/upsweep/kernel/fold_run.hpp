// Folds a run of the input in one work-item.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file fold_run{"fold_run.hpp", __LINE__, R"CL(
INLINE acc_t fold_chunk(const env_t* env, const acc_t* values) {
  acc_t total = values[0];
  FOR_CHUNK(j) if (j > 0) total = combine(env, total, values[j]);
  return total;
}

#if LANEWISE
// A chunk as one vector, for operators that have a vector form.
typedef union {
  lanes_t lanes;
  acc_t at[CHUNK];
} lanes_union_t;

INLINE lanes_t input_lanes(const env_t* env, ulong i) {
  lanes_union_t chunk;
  input_chunk(env, i, UNALIGNED, chunk.at);
  return chunk.lanes;
}
#endif

// `total`, followed by the elements [i, to).
INLINE acc_t fold_run(const env_t* env, acc_t total, ulong i, ulong to) {
#if LANEWISE
  // These operators commute, so each lane may keep a total of its own.
  if (i + 2 * CHUNK <= to) {
    lanes_t even = input_lanes(env, i), odd = input_lanes(env, i + CHUNK);
    for (i += 2 * CHUNK; i + 2 * CHUNK <= to; i += 2 * CHUNK) {
      even = combine_lanes(even, input_lanes(env, i));
      odd = combine_lanes(odd, input_lanes(env, i + CHUNK));
    }
    const lanes_union_t all = {combine_lanes(even, odd)};
    total = combine(env, total, fold_chunk(env, all.at));
  }
#elif SERIAL
  // Chunks do not depend on each other, so the processor overlaps them.
  for (; i + CHUNK <= to; i += CHUNK) {
    acc_t values[CHUNK];
    input_chunk(env, i, UNALIGNED, values);
    total = combine(env, total, fold_chunk(env, values));
  }
#endif
  for (; i < to; ++i) total = combine(env, total, input_at(env, i));
  return total;
}
)CL"};

}  // namespace upsweep::detail::kernels
