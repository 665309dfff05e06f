// Reads all keys, and counts those of each bucket or else of each digit. It is launched `again` to
// lay the buckets out or, if the sample misled, to count the right digits.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file radix_survey{"radix_survey.hpp", __LINE__, R"CL(
typedef struct {
  bool by_buckets, checks_order, expects_falls;
  spread_t spread;
  uint buckets;
  uint digits, shifts[DIGITS];
  uint copies;  // of each digit's counter, so that lanes keep to their own banks
  bits_t any, varying;
  bool is_unsorted;
} survey_t;

// Two buckets share a word. A count that overflows, or a key outside the spread, leaves the total
// short.
INLINE void count_in_bucket(local uint* counters, const survey_t* survey, bits_t bits) {
  const uint bucket = bucket_of(survey->spread, bits);
  const bool is_within = bits >= survey->spread.low && bucket < survey->buckets &&
                         (KEY_BITS <= 32 ||
                          (bits - survey->spread.low) >> survey->spread.down <= UINT_MAX);
  if (is_within) atomic_add(&counters[bucket / 2], bucket % 2 * 0xffff + 1);
}

INLINE void count_keys(local uint* counters, survey_t* survey, const bits_t* bits,
                       const uint count) {
  UNROLL for (uint k = 0; k < count; ++k) survey->varying |= bits[k] ^ survey->any;
  if (survey->by_buckets) {
    UNROLL for (uint k = 0; k < count; ++k) count_in_bucket(counters, survey, bits[k]);
    return;
  }
  const uint stride = survey->copies * sizeof(uint);
  UNROLL for (uint pass = 0; pass < DIGITS; ++pass) if (pass < survey->digits) {
    const uint own = pass * RADIX * stride + (ITEM * sizeof(uint) & (stride - 1));
    UNROLL for (uint k = 0; k < count; ++k) {
      const uint digit = (uint)(bits[k] >> survey->shifts[pass]) & (RADIX - 1);
      atomic_inc((local uint*)((local uchar*)counters + (digit * stride + own)));
    }
  }
}

// Reversing must not turn equivalent items around.
INLINE void check_order(const env_t* env, survey_t* survey, item_t a, item_t b) {
  survey->is_unsorted |= !survey->expects_falls ? precedes(env, b, a)
                         : TIES_DIFFER          ? !precedes(env, b, a)
                                                : precedes(env, a, b);
}

INLINE void count_tile(const env_t* env, local uint* counters, survey_t* survey, uint from,
                       uint n) {
  item_t held[ROWS][CHUNK];
  if (input_aligned(env, from)) {
    FOR_ROWS(row) input_chunk(env, from + CHUNK_OF(row) * CHUNK, ALIGNED, held[row]);
  } else {
    FOR_ROWS(row) input_chunk(env, from + CHUNK_OF(row) * CHUNK, UNALIGNED, held[row]);
  }
  if (survey->checks_order) FOR_ROWS(row) {
    const uint next = from + (CHUNK_OF(row) + 1) * CHUNK;
    FOR_CHUNK(j) if (j > 0) check_order(env, survey, held[row][j - 1], held[row][j]);
    if (next < n) check_order(env, survey, held[row][CHUNK - 1], input_at(env, next));
  }
  bits_t bits[ROWS * CHUNK];
  FOR_ROWS(row) FOR_CHUNK(j) bits[row * CHUNK + j] = bits_of(env, held[row][j]);
  count_keys(counters, survey, bits, ROWS * CHUNK);
}

INLINE void add_up(local const uint* counters, const survey_t* survey, global uint* totals) {
  const uint count = survey->by_buckets ? survey->buckets : survey->digits * RADIX;
  for (uint i = ITEM; i < count; i += GROUP_SIZE) {
    uint total = survey->by_buckets ? counters[i / 2] >> i % 2 * 16 & 0xffff : 0;
    for (uint copy = 0; !survey->by_buckets && copy < survey->copies; ++copy) {
      total += counters[i * survey->copies + ((copy + i) & (survey->copies - 1))];
    }
    if (total != 0) atomic_add(&totals[i], total);
  }
}

kernel KERNEL_ATTRIBUTES
void radix_survey(global plan_t* plan, uint n, uint segment, uint capacity, uint copies,
                  int again ENV_PARAMETERS) {
  ENTER_RANGE(n, segment)
  const buckets_t buckets = plan->guess.buckets;
  local uint counters[COUNTERS], varying[2];
  local exchange_t exchange;

  ulong to_count = plan->guess.varying;
  if (again) {
    if (plan->guess.is_even && lay_buckets_out(env, &exchange, plan, n, buckets, capacity)) return;
    const route_t route = route_by_digits(plan);
    if (!route.counted_again) return;
    to_count = route.varying;
  }
  survey_t survey = {!again && plan->guess.is_even, !again && may_be_ordered(plan),
                     plan->guess.falls, plan->guess.spread, BUCKETS, digits_over(to_count),
                     .copies = copies, .any = bits_of(env, input_at(env, 0))};
  UNROLL for (uint pass = 0; pass < DIGITS; ++pass) survey.shifts[pass] = take_digit(&to_count);
  const uint words = survey.by_buckets ? (survey.buckets + 1) / 2 : survey.digits * RADIX * copies;
  for (uint i = ITEM; i < words; i += GROUP_SIZE) counters[i] = 0;
  if (ITEM == 0) varying[0] = varying[1] = 0;
  sync_group();

  for (uint tile = get_group_id(0); tile < n / TILE; tile += get_num_groups(0)) {
    count_tile(env, counters, &survey, tile * TILE, n);
  }
  for (uint i = n - n % TILE + get_global_id(0); i < n; i += get_global_size(0)) {
    if (i + 1 < n) check_order(env, &survey, input_at(env, i), input_at(env, i + 1));
    const bits_t bits = bits_of(env, input_at(env, i));
    count_keys(counters, &survey, &bits, 1);
  }
  atomic_or(&varying[0], survey.varying);
  if (KEY_BITS > 32) atomic_or(&varying[1], (ulong)survey.varying >> 32);
  if (survey.checks_order && survey.is_unsorted) atomic_or(&plan->is_unsorted, 1);
  sync_group();

  add_up(counters, &survey, survey.by_buckets ? BUCKET_SIZES : plan->counts[again][0]);
  if (ITEM == 0 && !again) {
    atomic_or(&plan->varying[0], varying[0]);
    atomic_or(&plan->varying[1], varying[1]);
  }
}
)CL"};

}  // namespace upsweep::detail::kernels
