// Reads all keys, and counts those of each bucket or else of each digit. It is launched `again`,
// for the digits, in case the sample misled.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file radix_survey{"radix_survey.hpp", __LINE__, R"CL(
typedef struct {
  bool by_buckets, checks_order;
  spread_t spread;
  uint buckets;
  uint digits, shifts[DIGITS];
  uint copies;  // of each digit's counter, so that lanes keep to their own banks
  bits_t any, varying;
  bool falls;
} survey_t;

// Two buckets share a word. A count that overflows, or a key outside the spread, leaves the total
// short.
INLINE void count_key(local uint* counters, survey_t* survey, const bool by_buckets, bits_t bits) {
  survey->varying |= bits ^ survey->any;
  if (by_buckets) {
    const uint bucket = bucket_of(survey->spread, bits);
    const bool is_near = KEY_BITS <= 32 || (bits - survey->spread.low) >> survey->spread.down <= UINT_MAX;
    if (bucket < survey->buckets && is_near) atomic_add(&counters[bucket / 2], bucket % 2 * 0xffff + 1);
    return;
  }
  counters += ITEM & (survey->copies - 1);
  UNROLL for (uint pass = 0; pass < DIGITS; ++pass) {
    const uint digit = pass * RADIX + ((uint)(bits >> survey->shifts[pass]) & (RADIX - 1));
    if (pass < survey->digits) atomic_inc(&counters[digit * survey->copies]);
  }
}

INLINE void count_tile(const env_t* env, local uint* counters, survey_t* survey, uint from, uint n) {
  item_t held[ROWS][CHUNK];
  if (input_aligned(env, from)) {
    FOR_ROWS(row) input_chunk(env, from + CHUNK_OF(row) * CHUNK, ALIGNED, held[row]);
  } else {
    FOR_ROWS(row) input_chunk(env, from + CHUNK_OF(row) * CHUNK, UNALIGNED, held[row]);
  }
  if (survey->checks_order) FOR_ROWS(row) {
    const item_t next = input_at(env, min(from + (CHUNK_OF(row) + 1) * CHUNK, n - 1));
    FOR_CHUNK(j) survey->falls |= precedes(env, j + 1 < CHUNK ? held[row][(j + 1) % CHUNK] : next, held[row][j]);
  }
  if (survey->by_buckets) {
    FOR_ROWS(row) FOR_CHUNK(j) count_key(counters, survey, true, bits_of(env, held[row][j]));
  } else {
    FOR_ROWS(row) FOR_CHUNK(j) count_key(counters, survey, false, bits_of(env, held[row][j]));
  }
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
void radix_survey(global plan_t* plan, uint n, buckets_t buckets, uint copies, int again ENV_PARAMETERS) {
  const env_t state = ENV_VALUES, *env = &state;
  local uint counters[COUNTERS], varying[2];

  ulong to_count = plan->guess.varying;
  if (again) {
    const route_t route = route_of(plan, buckets);
    if (!route.counted_again) return;
    to_count = route.varying;
  }
  survey_t survey = {!again && plan->guess.is_even, !again && plan->guess.is_sorted, plan->guess.spread, BUCKETS,
                     digits_over(to_count), .copies = copies, .any = bits_of(env, input_at(env, 0))};
  UNROLL for (uint pass = 0; pass < DIGITS; ++pass) survey.shifts[pass] = take_digit(&to_count);
  const uint words = survey.by_buckets ? (survey.buckets + 1) / 2 : survey.digits * RADIX * copies;
  for (uint i = ITEM; i < words; i += GROUP_SIZE) counters[i] = 0;
  if (ITEM == 0) varying[0] = varying[1] = 0;
  sync_group();

  for (uint tile = get_group_id(0); tile < n / TILE; tile += get_num_groups(0)) {
    count_tile(env, counters, &survey, tile * TILE, n);
  }
  for (uint i = n - n % TILE + get_global_id(0); i < n; i += get_global_size(0)) {
    survey.falls |= precedes(env, input_at(env, min(i + 1, n - 1)), input_at(env, i));
    count_key(counters, &survey, survey.by_buckets, bits_of(env, input_at(env, i)));
  }
  atomic_or(&varying[0], survey.varying);
  if (KEY_BITS > 32) atomic_or(&varying[1], (ulong)survey.varying >> 32);
  if (survey.checks_order && survey.falls) atomic_or(&plan->is_unsorted, 1);
  sync_group();

  add_up(counters, &survey, survey.by_buckets ? BUCKET_SIZES : plan->counts[again][0]);
  if (ITEM == 0 && !again) {
    atomic_or(&plan->varying[0], varying[0]);
    atomic_or(&plan->varying[1], varying[1]);
  }
}
)CL"};

}  // namespace upsweep::detail::kernels
