// Ranks items stably by their digit. A team of up to 32 work-items ranks one row at a time, against
// counters of its own.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file radix_rank{"radix_rank.hpp", __LINE__, R"CL(
#define TEAM_SIZE (GROUP_SIZE < 32 ? GROUP_SIZE : 32)
#define TEAMS (GROUP_SIZE / TEAM_SIZE)
#define TEAM (ITEM / TEAM_SIZE)
#define MEMBER (ITEM % TEAM_SIZE)

typedef struct {
  uint next[TEAMS][RADIX];  // the rank that each digit's next item gets
#if WARP_SIZE == 1
  uint peers[TEAMS][RADIX];  // one bit for each member that has the digit; 0 between rows
#endif
} ranks_t;

#if WARP_SIZE > 1

#define FOR_RANKED_ROWS FOR_ROWS

INLINE uint rank_of(local ranks_t* ranks, uint digit) {
  uint peers = ~0u;
  UNROLL for (uint bit = 1; bit < RADIX; bit *= 2) {
    uint agree;
    asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, -1; @!p not.b32 %0, %0; }"
                 : "=r"(agree) : "r"(digit & bit));
    peers &= agree;
  }
  const uint before = popcount(peers & ((1u << MEMBER) - 1)), last = 31 - clz(peers);
  uint first = 0;
  if (MEMBER == last) first = atomic_add(&ranks->next[TEAM][digit], before + 1);
  return shuffle_word(first, last) + before;
}

#else

#define FOR_RANKED_ROWS(row) _Pragma("unroll 1") for (uint row = 0; row < ROWS; ++row)

INLINE uint rank_of(local ranks_t* ranks, uint digit) {
  atomic_or(&ranks->peers[TEAM][digit], 1u << MEMBER);
  sync_group();
  const uint peers = ranks->peers[TEAM][digit];
  const uint rank = ranks->next[TEAM][digit] + popcount(peers & ((1u << MEMBER) - 1));
  sync_group();
  if (peers >> MEMBER == 1) {
    ranks->next[TEAM][digit] = rank + 1;
    ranks->peers[TEAM][digit] = 0;
  }
  sync_group();
  return rank;
}

#endif
)CL"};

}  // namespace upsweep::detail::kernels
