// Finds the kth key, a digit in each pass. Candidates are the keys that have the bits found so far.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file select_digits{"select_digits.hpp", __LINE__, R"CL(
// For each digit, the keys before the candidates with that digit: in one group's span, and in all.
// `seen` has the bits that were 1 in some candidate, then those that were 0.
typedef struct { uint before[BINS + 1], collected; } part_t;
typedef struct { uint before[BINS + 1], carries[BINS + 1], seen[4]; } total_t;

INLINE global part_t* part_of(global uchar* scratch, const plan_t* plan, uint group) {
  return (global part_t*)(scratch + plan->parts +
                          group * (sizeof(part_t) + plan->spare * sizeof(bits_t)));
}

INLINE count_t total_before(global const total_t* total, uint digit) {
  return sizeof(count_t) > 4 ? upsample(total->carries[digit], total->before[digit])
                             : total->before[digit];
}

// The kth key is `bits` but for the `unknown` ones. It had `digit` in the last pass that counted.
typedef struct { bits_t bits, unknown; ulong below, digit; } bound_t;

INLINE uint shift_of(bits_t unknown) {
  return max((int)(8 * sizeof(bits_t) - clz(unknown)) - DIGIT_BITS, 0);
}

// Every group works it out from the totals, which saves a launch between passes.
INLINE bound_t bound_after(uint passes, global const total_t* totals, ulong k, local room_t* room) {
  for (uint pass = 0; pass < passes; ++pass) {
    FOR_SHARED(digit, BINS) {
      const bool starts_below = total_before(totals + pass, digit) < k;
      if (starts_below & (k <= total_before(totals + pass, digit + 1))) room->digits[pass] = digit;
    }
  }
  sync_group();
  bound_t bound = {0, ~(bits_t)0 >> (8 * sizeof(bits_t) - KEY_BITS), 0, 0};
  for (uint pass = 0; pass < passes && bound.unknown != 0; ++pass) {
    global const uint* seen = totals[pass].seen;
    const bits_t ones = upsample(seen[1], seen[0]), zeros = upsample(seen[3], seen[2]);
    const uint shift = shift_of(bound.unknown), digit = room->digits[pass] % BINS;
    const bits_t others = ~((bits_t)(BINS - 1) << shift);
    bound = (bound_t){(ones & ~zeros & others) | (bits_t)digit << shift, ones & zeros & others,
                      total_before(totals + pass, digit), digit};
  }
  return bound;
}

#define LOCAL_INC(counter) (GROUP_SIZE > 1 ? atomic_inc(&(counter)) : (counter)++)
#define LOCAL_ADD(counter, x) (GROUP_SIZE > 1 ? atomic_add(&(counter), x) : ((counter) += (x)))
#define DIGIT_OF(key) ((uint)((key) >> shift) % BINS)

// Also copies the candidates to `copies`, in any order, unless that is null.
INLINE void count_candidates(const env_t* env, const source_t* source, const bound_t* bound,
                             global bits_t* copies, uint most, local room_t* room) {
  const uint shift = shift_of(bound->unknown);
  bits_t ones = 0, zeros = 0;
  for (ulong from = source->from; from < source->to; from += TILE) {
    bits_t keys[HELD];
    load_keys(env, source, from, keys);
    mask_t candidates = mask_of(keys, false, bound->bits, bound->unknown);
    if (source->to - from < TILE) {
      FOR_HELD(e) if (OFFSET_OF(e) >= room_in(source, from)) candidates &= ~((mask_t)1 << e);
    }
    if (candidates == 0) continue;
    bits_t own_ones = 0, own_zeros = 0;
    FOR_HELD(e) {
      const bool is_candidate = (keys[e] & ~bound->unknown) == bound->bits;
      own_ones |= is_candidate ? keys[e] : 0;
      own_zeros |= is_candidate ? ~keys[e] : 0;
    }
    ones |= own_ones;
    zeros |= own_zeros;
    // Additions to one counter would wait for each other.
    if (DIGIT_OF(own_ones & own_zeros) == 0) {
      LOCAL_ADD(room->counts[DIGIT_OF(own_ones)], (uint)popcount(candidates));
    } else {
      FOR_SET(e, candidates) LOCAL_INC(room->counts[DIGIT_OF(keys[e])]);
    }
    if (copies) FOR_SET(e, candidates) copies[min(LOCAL_INC(room->collected), most - 1)] = keys[e];
  }
  UNROLL for (uint w = 0; w < sizeof(bits_t) / 4; ++w) {
    atomic_or(&room->seen[w], (uint)((ulong)ones >> 32 * w));
    atomic_or(&room->seen[2 + w], (uint)((ulong)zeros >> 32 * w));
  }
}

// The join of what all earlier items pass in.
INLINE partial_t total_of_earlier(const env_t* env, local room_t* room, partial_t mine) {
  const partial_t none = {0, 0};
  if (GROUP_SIZE == 1) return none;
  const partial_t earlier = group_scan(env, &room->exchange, mine);
  return ITEM > 0 ? earlier : none;
}

// A group reads nothing if it has no candidates. Once they fit its spare room, it reads only those.
INLINE void count_digits(const env_t* env, global uchar* scratch, const plan_t* plan, uint pass,
                         local room_t* room) {
  FOR_SHARED(digit, BINS + 1) room->counts[digit] = 0;
  FOR_SHARED(w, 4) room->seen[w] = 0;
  if (ITEM == 0) room->collected = 0;
  global total_t* totals = REGION(total_t, plan->totals);
  const bound_t bound = bound_after(pass, totals, plan->k, room);

  global part_t* part = part_of(scratch, plan, get_group_id(0));
  global bits_t* spare = (global bits_t*)(part + 1);
  const uint below = pass > 0 ? part->before[bound.digit] : 0;
  const uint candidates = pass > 0 ? part->before[bound.digit + 1] - below : UINT_MAX;
  const uint collected = pass > 0 ? part->collected : 0;
  const bool collects = collected == 0 && candidates <= plan->spare && shift_of(bound.unknown) > 0;
  source_t source = source_of(scratch, plan);
  if (collected > 0) source = (source_t){spare, 0, 0, collected};
  if (bound.unknown != 0 && candidates > 0) {
    count_candidates(env, &source, &bound, collects ? spare : (global bits_t*)0, plan->spare, room);
  }
  sync_group();

  // The counts become running totals, which the next launch can look up.
  const uint each = BINS / GROUP_SIZE + 1, first = ITEM * each, end = min(first + each, BINS + 1);
  partial_t mine = {0, 0};
  for (uint digit = first; digit < end; ++digit) mine.below += room->counts[digit];
  uint before = below + total_of_earlier(env, room, mine).below;
  for (uint digit = first; digit < end; ++digit) {
    const uint count = room->counts[digit];
    room->counts[digit] = before;
    before += count;
  }
  sync_group();

  if (bound.unknown == 0) return;
  if (ITEM == 0) part->collected = min(max(collected, room->collected), (uint)plan->spare);
  FOR_SHARED(w, 4) atomic_or(&totals[pass].seen[w], room->seen[w]);
  FOR_SHARED(digit, BINS + 1) {
    const uint count = part->before[digit] = room->counts[digit];
    if (count == 0) continue;
    const uint old = atomic_add(&totals[pass].before[digit], count);
    if (sizeof(count_t) > 4 && old > ~count) atomic_inc(&totals[pass].carries[digit]);
  }
}
)CL"};

}  // namespace upsweep::detail::kernels
