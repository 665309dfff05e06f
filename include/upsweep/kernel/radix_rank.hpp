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

#define FOR_RANKED_ROWS(row, rows) FOR_ROWS(row) if (row < rows)
#define end_row()

INLINE void clear_peers(local ranks_t* ranks) {}

// In one instruction, which the compiler does not find.
INLINE uint all_of(uint a, uint b, uint c) {
  asm("lop3.b32 %0, %0, %1, %2, 0x80;" : "+r"(a) : "r"(b), "r"(c));
  return a;
}

INLINE uint rank_of(local ranks_t* ranks, uint digit) {
  uint agree[8];
  UNROLL for (uint bit = 0; bit < 8; ++bit) {
    asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, -1;"
                 "  @!p not.b32 %0, %0; }" : "=r"(agree[bit]) : "r"(digit & 1 << bit));
  }
  const uint peers = all_of(all_of(agree[0], agree[1], agree[2]),
                            all_of(agree[3], agree[4], agree[5]), agree[6] & agree[7]);
  const uint through = popcount(peers << (31 - MEMBER));
  // Wide items leave room for few warps, which then do better without a branch.
  if (sizeof(item_t) > 4) {
    volatile local uint* next = &ranks->next[TEAM][digit];
    const uint rank = *next + through;
    sync_warp();
    if (peers >> MEMBER == 1) *next = rank;
    sync_warp();
    return rank - 1;
  }
  // The last peer counts for them all.
  const uint counter = (size_t)&ranks->next[TEAM][digit];
  uint last, first = through;
  asm("bfind.u32 %0, %1;" : "=r"(last) : "r"(peers));
  asm volatile("{ .reg .pred p; setp.eq.u32 p, %1, %2; @p atom.shared.add.u32 %0, [%3], %4; }"
               : "+r"(first) : "r"(last), "r"(MEMBER), "r"(counter), "r"(through) : "memory");
  return shuffle_word(first, last) + through - 1;
}

#else

#define FOR_RANKED_ROWS(row, rows) _Pragma("unroll 1") for (uint row = 0; row < rows; ++row)
#define end_row sync_group

INLINE void clear_peers(local ranks_t* ranks) {
  for (uint i = ITEM; i < TEAMS * RADIX; i += GROUP_SIZE) ranks->peers[i / RADIX][i % RADIX] = 0;
}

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
  return rank;
}

#endif
)CL"};

}  // namespace upsweep::detail::kernels
