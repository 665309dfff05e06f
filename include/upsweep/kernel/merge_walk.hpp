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

typedef struct {
  // One for each step: whether it keeps its key or, if all do, takes from the first range.
  uint bits;
  uint first;  // the first range's keys that are behind it
} walked_t;

// Places are in bytes, which saves a GPU an instruction in each step.
#define STEP ((uint)sizeof(merged_t))
#define KEY_AT(place) (*(local const merged_t*)((local const uchar*)keys + (place)))

// Takes this item's steps from `cut`, in two ranges that start at `keys[from]`.
INLINE walked_t walk(const env_t* env, local const merged_t* keys, uint from, tile_cut_t size,
                     tile_cut_t cut, const bool may_run_out, note_t* notes) {
  const uint middle = (from + size.first) * STEP, end = middle + size.second * STEP;
  const uint stop = middle + min((ITEM + 1) * ROWS * STEP, end);  // for the sum of `i` and `j`
  uint i = (from + cut.first) * STEP, j = middle + cut.second * STEP, bits = 0;
  merged_t a = KEY_AT(i), b = KEY_AT(j);
  UNROLL for (uint step = 0; step < ROWS + SETS; ++step) {
    const bool has_a = !may_run_out || i < middle, has_b = !may_run_out || j < end;
    // Only real keys are compared. In this form, NVIDIA's compiler keeps to its predicates.
    const bool b_is_less = has_a & has_b && precedes(env, b, a);
    const bool takes_a = !(b_is_less | !has_a);
    notes[step] = takes_a ? NOTE(a, i / STEP) : NOTE(b, j / STEP);
#if SETS
    const bool takes_b = !takes_a || (has_b && !precedes(env, a, b));
    if (takes_a) a = KEY_AT(i += STEP);
    if (takes_b) b = KEY_AT(j += STEP);
    if (i + j <= stop && is_kept(takes_a, takes_b)) bits |= 1u << step;
#else
    const merged_t next = KEY_AT((takes_a ? i : j) + STEP);
    if (takes_a) i += STEP, a = next, bits |= 1u << step; else j += STEP, b = next;
#endif
  }
  return (walked_t){bits, i / STEP - from};
}
)CL"};

}  // namespace upsweep::detail::kernels
