// Cuts the merge of two sorted ranges in two, after any number of steps.
//
// A program may include this twice, for the whole ranges and for a tile of them. Before each time
// it defines PATH(name), PLACE (the type of a position), KEY(side, place), and SOURCE, the type of
// the `source` that KEY may use.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file merge_path{"merge_path.hpp", __LINE__, R"CL(
typedef struct { PLACE first, second; } PATH(cut_t);

#if SETS
// How many neighbours, up to `most`, are equivalent to `key`: from `place` on, or before it.
INLINE PLACE PATH(run_length)(const env_t* env, SOURCE source, PATH(cut_t) size,
                              int side, PLACE place, bool forwards, PLACE most, merged_t key) {
  PLACE length = 0;
  bool grows = true;
  for (PLACE step = 1; step > 0; step = grows ? 2 * step : step / 2) {
    const PLACE tried = length + step;
    const bool holds = tried <= most && (forwards ? !precedes(env, key, KEY(side, place + tried - 1))
                                                  : !precedes(env, KEY(side, place - tried), key));
    if (holds) length = tried;
    grows &= holds;
  }
  return length;
}

// Set operations pair the nth copy of a key in one range with its nth copy in the other. So a cut
// inside a run takes as many copies from each, and falls a step short rather than split a pair.
INLINE PATH(cut_t) PATH(balanced)(const env_t* env, SOURCE source, PATH(cut_t) size,
                                  PATH(cut_t) cut) {
  const PLACE i = cut.first, j = cut.second;
  if (i == size.first && j == size.second) return cut;
  const bool second_is_next =
      i == size.first || (j < size.second && precedes(env, KEY(1, j), KEY(0, i)));
  const merged_t key = second_is_next ? KEY(1, j) : KEY(0, i);
  const PLACE behind_first = PATH(run_length)(env, source, size, 0, i, false, i, key);
  // Copies in the second range come after all those in the first.
  const PLACE behind_second =
      second_is_next ? PATH(run_length)(env, source, size, 1, j, false, j, key) : 0;
  const PLACE taken = behind_first + behind_second;
  if (behind_first <= behind_second) return cut;

  // The first range gives copies back, and the second takes as many as it has.
  const PLACE more = PATH(run_length)(env, source, size, 1, j, true,
                                      min(size.second - j, taken / 2 + 1 - behind_second), key);
  const bool has_enough = behind_second + more > taken / 2;
  cut.second += more - has_enough;
  cut.first -= more - has_enough + (has_enough && taken % 2 != 0);
  return cut;
}
#endif

// Of equivalent keys, those of the first range come first.
INLINE PATH(cut_t) PATH(cut)(const env_t* env, SOURCE source, PATH(cut_t) size,
                             PLACE steps) {
  PLACE low = sub_sat(steps, size.second), high = min(steps, size.first);
  while (low < high) {
    PLACE middle = (low + high) / 2;
    // While they can, all searches probe the same few keys, which stay in the cache.
    if (sizeof(PLACE) == 8 && !SERIAL && high - low > 2 * TILE_STEPS) middle -= middle % TILE_STEPS;
    const bool is_past = precedes(env, KEY(1, steps - 1 - middle), KEY(0, middle));
    high = is_past ? middle : high;
    low = is_past ? low : middle + 1;
  }
  const PATH(cut_t) cut = {low, steps - low};
#if SETS
  return PATH(balanced)(env, source, size, cut);
#else
  return cut;
#endif
}

#undef PATH
#undef PLACE
#undef SOURCE
#undef KEY
)CL"};

}  // namespace upsweep::detail::kernels
