// The work that the launches of the CPU's radix sort leave for each other.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file radix_serial_agenda{"radix_serial_agenda.hpp", __LINE__, R"CL(
typedef struct {
  long from, to;
  uint first_piece, pieces;
} segment_t;

typedef struct {
  segment_t segment[2];  // in even and odd rounds
  survey_t keys;
  census_t census;
  uint is_skewed, counts[BUCKETS];
} piece_t;

typedef struct {
  uint tickets[ROUNDS][LEAVES + 1], pieces[ROUNDS], leaves;
} tally_t;

typedef char host_leaves_room
    [sizeof(piece_t) <= PIECE_BYTES && sizeof(tally_t) <= TALLY_BYTES ? 1 : -1];

typedef struct {
  global tally_t* tally;
  global piece_t* pieces;
  global leaf_t* leaves;
  long piece_items;
} agenda_t;

INLINE void add_segment(agenda_t agenda, uint round, long from, long to) {
  const uint pieces = max((to - from) / agenda.piece_items, 1L);
  const uint first = atomic_add(agenda.tally->pieces + round, pieces);
  PLAIN for (uint i = first; i < first + pieces; ++i) {
    agenda.pieces[i].segment[round % 2] = (segment_t){from, to, first, pieces};
  }
}

// The items lie where `round` reads. More than a leaf's worth must be in order already.
INLINE void add_leaves(agenda_t agenda, uint round, long from, long to) {
  PLAIN for (; from < to; from += LEAF) {
    agenda.leaves[atomic_inc(&agenda.tally->leaves)] =
        (leaf_t){from, min(to - from, (long)LEAF), round % 2};
  }
}

// Short buckets share a leaf, since each leaf has counters to clear and sum.
INLINE void add_buckets(agenda_t agenda, uint round, long from, const long* sizes, digit_t digit) {
  long to = from;
  for (uint bucket = 0; bucket <= digit.mask; to += sizes[bucket++]) {
    if (to - from + sizes[bucket] <= SHARED_LEAF) continue;
    add_leaves(agenda, round, from, to);
    from = to;
    if (sizes[bucket] > LEAF && digit.rest != 0 && round < ROUNDS) {
      from += sizes[bucket];
      add_segment(agenda, round, to, from);
    }
  }
  add_leaves(agenda, round, from, to);
}
)CL"};

}  // namespace upsweep::detail::kernels
