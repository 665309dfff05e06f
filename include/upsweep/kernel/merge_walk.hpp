// One item's ROWS steps of a merge, from local memory into registers.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file merge_walk{"merge_walk.hpp", __LINE__, R"CL(
// What a step notes: its key or, if a value must follow that, where the key lies.
#if HAS_VALUES
typedef ushort note_t;
#define NOTE(key, place) (place)
#define NOTES sources
#else
typedef merged_t note_t;
#define NOTE(key, place) (key)
#define NOTES keys
#endif

// Takes this item's steps from `cut`. Returns a bit for each: whether it keeps its key or, if all
// do, whether that is from the first range.
INLINE uint walk(const env_t* env, local const merged_t* keys, tile_cut_t size, tile_cut_t cut,
                 const bool may_run_out, note_t* notes) {
  const uint end = size.first + size.second;
  const uint stop = size.first + min((ITEM + 1) * ROWS, end);  // for the sum of `i` and `j`
  uint i = cut.first, j = size.first + cut.second, kept = 0;
  merged_t a = keys[i], b = keys[j];
  UNROLL for (uint step = 0; step < ROWS + SETS; ++step) {
    const bool has_a = !may_run_out || i < size.first, has_b = !may_run_out || j < end;
    const bool takes_a = !has_b || (has_a && !precedes(env, b, a));
    notes[step] = takes_a ? NOTE(a, i) : NOTE(b, j);
#if SETS
    const bool takes_b = !takes_a || (has_b && !precedes(env, a, b));
    if (takes_a) a = keys[++i];
    if (takes_b) b = keys[++j];
    if (i + j <= stop && is_kept(takes_a, takes_b)) kept |= 1u << step;
#else
    const merged_t next = keys[(takes_a ? i : j) + 1];
    if (takes_a) ++i, a = next; else ++j, b = next;
    if (takes_a) kept |= 1u << step;
#endif
  }
  return kept;
}
)CL"};

}  // namespace upsweep::detail::kernels
