// What the work-items of a group do together. A warp is WARP_SIZE items that can vote and exchange
// values without a barrier: 32 with PTX, and otherwise 1. A sub-group serves only `group_scan`,
// since its size is not known until the kernel runs.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file collectives{"collectives.hpp", __LINE__, R"CL(
#define LANE (ITEM % WARP_SIZE)
#define WARP (ITEM / WARP_SIZE)
#define WARPS (GROUP_SIZE / WARP_SIZE)
#define WORDS_IN(T) ((uint)(sizeof(T) + 3) / 4)

// Local memory for one collective. A barrier must pass before the next one uses it.
typedef struct {
  partial_t totals[WARP_SIZE > 1 ? WARPS : 2 * GROUP_SIZE];
  partial_t result;
  uint ticket;
} exchange_t;

#if WARP_SIZE > 1

// One bit for each lane.
INLINE uint warp_ballot(bool vote) {
  uint votes;
  asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, -1; }"
               : "=r"(votes) : "r"((uint)vote));
  return votes;
}

INLINE void sync_warp() { asm volatile("bar.warp.sync -1;" ::: "memory"); }

#define SUB_SIZE WARP_SIZE
#define SUB_LANE LANE
#define SUB_GROUP WARP
#define SUB_COUNT WARPS

#else

INLINE uint warp_ballot(bool vote) { return vote; }
INLINE void sync_warp() {}
INLINE carry_t carry_in_lane(carry_t value, uint lane) { return value; }

#endif

#if SUB_GROUPS
#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif
#ifndef cl_khr_subgroup_shuffle
#define sub_group_shuffle intel_sub_group_shuffle
#endif
#define SUB_SIZE get_sub_group_size()
#define SUB_LANE get_sub_group_local_id()
#define SUB_GROUP get_sub_group_id()
#define SUB_COUNT get_num_sub_groups()
// A runtime may deal items to sub-groups in any order, so items take their numbers from those.
#undef ITEM
#define ITEM (SUB_GROUP * get_max_sub_group_size() + SUB_LANE)
#define shuffle_word(word, lane) sub_group_shuffle(word, min(lane, SUB_SIZE - 1))
#endif

#if WARP_SIZE > 1 || SUB_GROUPS

// `value` as another lane holds it.
#define DEFINE_SHUFFLE(name, T)                                                    \
  INLINE T name(T value, uint lane) {                                              \
    union { T value; uint words[WORDS_IN(T)]; } moved = {value};                   \
    UNROLL for (uint w = 0; w < WORDS_IN(T); ++w) {                                \
      moved.words[w] = shuffle_word(moved.words[w], lane);                         \
    }                                                                              \
    return moved.value;                                                            \
  }
DEFINE_SHUFFLE(partial_in_lane, partial_t)
#if WARP_SIZE > 1
DEFINE_SHUFFLE(carry_in_lane, carry_t)
#endif

// The join of what this lane and all earlier ones pass in.
INLINE partial_t warp_scan(const env_t* env, partial_t mine) {
  UNROLL for (uint distance = 1; distance < SUB_SIZE; distance *= 2) {
    const partial_t earlier = partial_in_lane(mine, SUB_LANE - distance);
    if (SUB_LANE >= distance) mine = join(env, earlier, mine);
  }
  return mine;
}

// The join of what all earlier items pass in. Item 0 gets nothing of use.
INLINE partial_t group_scan(const env_t* env, local exchange_t* exchange, partial_t mine) {
  mine = warp_scan(env, mine);
  if (SUB_LANE == SUB_SIZE - 1) exchange->totals[SUB_GROUP] = mine;
  const partial_t in_warp = partial_in_lane(mine, SUB_LANE - 1);
  sync_group();

  partial_t before = exchange->totals[0];
  UNROLL for (uint warp = 1; warp + 1 < SUB_COUNT; ++warp) {
    if (warp < SUB_GROUP) before = join(env, before, exchange->totals[warp]);
  }
  return SUB_GROUP == 0 ? in_warp : SUB_LANE == 0 ? before : join(env, before, in_warp);
}

#elif GROUP_FUNCTIONS

// The low bits of an unsigned sum serve any narrower or signed integer.
INLINE partial_t group_scan(const env_t* env, local exchange_t* exchange, partial_t mine) {
  union { ulong wide; uint narrow; partial_t total; } sum = {0};
  sum.total = mine;
  if (sizeof(partial_t) > 4) {
    sum.wide = work_group_scan_exclusive_add(sum.wide);
  } else {
    sum.narrow = work_group_scan_exclusive_add(sum.narrow);
  }
  sync_group();  // callers count on one, and the function above orders no memory
  return sum.total;
}

#else

INLINE partial_t group_scan(const env_t* env, local exchange_t* exchange, partial_t mine) {
  uint side = 0;  // steps write to the two halves in turn, so each needs one barrier
  exchange->totals[ITEM] = mine;
  sync_group();
  for (uint distance = 1; distance < GROUP_SIZE; distance *= 2) {
    if (ITEM >= distance) mine = join(env, exchange->totals[side + ITEM - distance], mine);
    side = GROUP_SIZE - side;
    exchange->totals[side + ITEM] = mine;
    sync_group();
  }
  return exchange->totals[side + max(ITEM, 1u) - 1];
}

#endif

// The join of what the first `count` items pass in.
INLINE partial_t group_fold(const env_t* env, local exchange_t* exchange, partial_t mine,
                            uint count) {
  if (GROUP_SIZE == 1) return mine;
  const partial_t before = group_scan(env, exchange, mine);
  if (ITEM == count - 1) exchange->result = ITEM == 0 ? mine : join(env, before, mine);
  sync_group();
  return exchange->result;
}

// Deals `count` things out in order: this item takes [from, to), and the first `takers` take any.
// The others get the last one again, so that they have a value to pass in.
typedef struct { uint from, to, takers; } share_t;
INLINE share_t share_of(uint count) {
  const uint each = (count + GROUP_SIZE - 1) / GROUP_SIZE;
  return (share_t){min(ITEM * each, count - 1), min((ITEM + 1) * each, count),
                   (count + each - 1) / each};
}
)CL"};

}  // namespace upsweep::detail::kernels
