// A reduction to the mean and variance. A work-item sums a run's distances from a pivot, and their
// squares, then merges the run into its total. The pivot is the mean so far.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file moments{"moments.hpp", __LINE__, R"CL(
// A double cannot hold a 64-bit integer, so its halves are converted one by one.
#if SPLITS
#define DISTANCE(cast, x, pivot) \
  ((cast(real, (x) >> 32) * 0x1p32 - (pivot)) + cast(real, (x) & 0xffffffff))
#else
#define DISTANCE(cast, x, pivot) (cast(real, x) - (pivot))
#endif

INLINE real pivot_near(real value) { return isfinite(value) ? value : 0; }

INLINE acc_t run_total(uint count, real pivot, real sum, real squares) {
  const real shift = sum / max(count, 1u), spread = squares - sum * shift;
  // Finite elements whose squares overflow have a variance of infinity, not NaN.
  const bool overflows = isfinite(sum) && !isfinite(squares);
  return (acc_t){count, exact_add((exact_t){pivot, 0}, shift),
                 {overflows ? squares : spread < 0 ? 0 : spread, 0}};
}

#if SERIAL

#define RUN (128 * CHUNK)

INLINE acc_t sum_run(const env_t* env, real pivot, ulong from, uint count) {
  real sum = 0, squares = 0;
  uint k = 0;
#if NATIVE_CPU && CHUNK == 16
  real16 sums = 0, all_squares = 0;
  for (; k + CHUNK <= count; k += CHUNK) {
    input_t values[CHUNK];
    input_prefetch(env, from + k + PREFETCH_DISTANCE(input_t));
    input_chunk(env, from + k, UNALIGNED, values);
    const real16 distances = DISTANCE(CAST16, GET_LANES(input_t, values), pivot);
    sums += distances;
    all_squares += distances * distances;
  }
#define ADD_LANES(v) \
  ({ const __auto_type h = v.lo + v.hi; const __auto_type q = h.lo + h.hi; (q.x + q.z) + (q.y + q.w); })
  sum = ADD_LANES(sums);
  squares = ADD_LANES(all_squares);
#endif
  for (; k < count; ++k) {
    const input_t value = input_at(env, from + k);
    const real distance = DISTANCE(CAST, value, pivot);
    sum += distance;
    squares += distance * distance;
  }
  return run_total(count, pivot, sum, squares);
}

INLINE acc_t sum_span(const env_t* env, ulong start, ulong to) {
  acc_t total = {0};
  total.mean.value = input_at(env, start);
  // The first run is read twice, since its first element may lie far from the others.
  bool is_trial = true;
  for (ulong from = start; from < to; from += is_trial ? 0 : RUN, is_trial = false) {
    const acc_t run = sum_run(env, pivot_near(total.mean.value), from, min(to - from, (ulong)RUN));
    total = from == start ? run : combine(env, total, run);
  }
  return total;
}

#else

INLINE acc_t add_rows(const env_t* env, acc_t total, ulong from, ulong last, int mode) {
  input_t values[ROWS][CHUNK];
  FOR_ROWS(row) LOAD(input, values[row], from + CHUNK_OF(row) * CHUNK, mode)
  const real pivot = pivot_near(total.count != 0 ? total.mean.value : (real)values[0][0]);
  const uint final_place = mode == GUARDED ? last - from : TILE;
  real sum = 0, squares = 0;
  uint count = 0;
  FOR_ROWS(row) FOR_CHUNK(j) {
    const bool is_within = mode != GUARDED || CHUNK_OF(row) * CHUNK + j <= final_place;
    const real distance = is_within ? DISTANCE(CAST, values[row][j], pivot) : 0;
    sum += distance;
    squares = PTX ? fma(distance, distance, squares) : squares + distance * distance;
    count += is_within;
  }
  return combine(env, total, run_total(count, pivot, sum, squares));
}

INLINE acc_t sum_span(const env_t* env, ulong from, ulong to) {
  const ulong last = to - 1;
  acc_t total = {0};
#define ADD(mode) add_rows(env, total, from, last, mode)
  for (; from < to; from += TILE) total = IN_BEST_MODE(ADD, input_aligned(env, from));
  return total;
}

#endif

kernel KERNEL_ATTRIBUTES
void moments(global ulong* board_words, uint epoch, uint groups, int is_first_pass, ulong n,
             ulong span, ulong divisor ENV_PARAMETERS) {
  const env_t state = ENV_VALUES, *env = &state;
  local exchange_t exchange;

  carry_t total;
  if (FOLDS_ELEMENTS(is_first_pass)) {
    const ulong start = get_group_id(0) * span;
    const acc_t mine = sum_span(env, start, min(start + span, n));
    total = carry_of(group_fold(env, &exchange, partial_of(mine, false), GROUP_SIZE).value);
  }
  const board_t board = {board_words, epoch};
  if (fold_groups(env, board, &exchange, groups, is_first_pass, &total) && ITEM == 0) {
    output_put(env, 0, (result_t){total.value.mean.value, total.value.squares.value / divisor});
  }
}
)CL"};

}  // namespace upsweep::detail::kernels
