// What the launches of a radix sort tell each other under the GPU policy, and the route that
// follows.
//
// Keys that spread evenly over a range are dealt into buckets, in one or two passes, and a group
// then finishes each bucket. All others take a stable pass for each digit that varies, lowest
// first.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file radix_plan{"radix_plan.hpp", __LINE__, R"CL(
#define RADIX 256
#define DIGITS (KEY_BITS / 8)

// Stretches keys from `low` on over the buckets.
typedef struct { bits_t low; uint down, scale; } spread_t;

INLINE uint narrowed(spread_t spread, bits_t bits) {
  return (bits - spread.low) >> (KEY_BITS > 32 ? spread.down : 0);
}

INLINE uint bucket_of(spread_t spread, bits_t bits) {
  return mul_hi(narrowed(spread, bits), spread.scale);
}

INLINE uint place_in_bucket(spread_t spread, bits_t bits) {
  return narrowed(spread, bits) * spread.scale;
}

// Buckets are numbered on shelves of 2^column_bits.
typedef struct { uint shelves, column_bits; } buckets_t;

// What a sample shows.
typedef struct {
  ulong varying;
  spread_t spread;
  buckets_t buckets;
  uint is_even;
  uint rises, falls;  // whether some keys do; if none do one, all may be in order already
} guess_t;

typedef struct {
  guess_t guess;
  uint varying[2], is_unsorted, fit_buckets;
  uint tickets[DIGITS], tiles_done[DIGITS];
  uint counts[2][DIGITS][RADIX];  // of each pass's digits: as first counted, and if counted again
  uint shelf_ends[RADIX];         // how far each shelf is filled
} plan_t;
typedef char host_leaves_room[sizeof(plan_t) < PLAN_WORDS * sizeof(uint) ? 1 : -1];

// Each bucket's size, its start, and how far it is filled. They follow the plan.
#define BUCKETS (buckets.shelves << buckets.column_bits)
#define BUCKET_SIZES ((global uint*)(plan + 1))
#define BUCKET_STARTS (BUCKET_SIZES + BUCKETS)
#define BUCKET_ENDS (BUCKET_STARTS + BUCKETS + 1)

// Digits are laid over the varying bits from the lowest up. Returns where the next starts, and
// takes it off.
INLINE uint take_digit(ulong* varying) {
  const uint shift = popcount((*varying & -*varying) - 1);
  *varying &= ~(0xffUL << shift);
  return shift;
}

typedef struct {
  bool by_buckets;
  bool counted_again;  // because the sample misled
  uint passes;
  ulong varying;
  bool reverses;
} route_t;

INLINE uint digits_over(ulong varying) {
  uint digits = 0;
  for (; varying != 0; ++digits) take_digit(&varying);
  return digits;
}

INLINE uint passes_into(buckets_t buckets) { return buckets.column_bits != 0 ? 2 : 1; }

INLINE bool may_be_ordered(global const plan_t* plan) {
  return !plan->guess.rises || !plan->guess.falls;
}

INLINE route_t route_by_digits(global const plan_t* plan) {
  if (may_be_ordered(plan) && !plan->is_unsorted) return (route_t){.reverses = plan->guess.falls};
  const ulong varying = upsample(plan->varying[1], plan->varying[0]);
  ulong missed = varying;
  for (ulong sampled = plan->guess.varying; sampled != 0;) {
    missed &= ~(0xffUL << take_digit(&sampled));
  }
  const bool misled = plan->guess.is_even || missed != 0;
  const ulong laid_over = misled ? varying : plan->guess.varying;
  return (route_t){false, misled, digits_over(laid_over), laid_over};
}

INLINE route_t route_of(global const plan_t* plan, buckets_t buckets) {
  return plan->fit_buckets ? (route_t){true, false, passes_into(buckets)} : route_by_digits(plan);
}

INLINE store_t store_after(uint passes, store_t spare) { return passes % 2 != 0 ? spare : HOME; }

INLINE uint sum_before(const env_t* env, local exchange_t* exchange, uint mine) {
  const uint before = group_scan(env, exchange, (partial_t){{mine}}).value.count;
  return ITEM > 0 ? before : 0;
}

// The digits are dealt out in order to the work-items.
#define DIGITS_EACH ((RADIX + GROUP_SIZE - 1) / GROUP_SIZE)
#define FOR_OWN_DIGITS(k, digit) \
  for (uint k = 0, digit = ITEM * DIGITS_EACH; k < DIGITS_EACH && digit < RADIX; ++k, ++digit)
)CL"};

}  // namespace upsweep::detail::kernels
