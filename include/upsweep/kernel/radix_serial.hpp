// The radix sort on a CPU.
//
// A round splits each segment that is too long for the cache by its leading digit, moving it
// between the range and a copy. Buckets that are still too long are the next round's segments, and
// the others are leaves, which a last launch sorts. Groups share a segment in pieces, so skewed
// keys keep them all busy. Rounds that have no segments do nothing.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file radix_serial{"radix_serial.hpp", __LINE__, R"CL(
enum { ONE_LEAF, START, SURVEY, COUNT, SCATTER, LEAVES };

typedef struct {
  long from, to;
  uint first_piece, pieces;
} segment_t;

typedef struct {
  segment_t segment[2];  // in even and odd rounds
  survey_t keys;
  uint counts[BUCKETS];
} piece_t;

typedef struct {
  uint tickets[ROUNDS + 1][LEAVES + 1], pieces[ROUNDS + 1], leaves;
} tally_t;

typedef struct {
  global tally_t* tally;
  global piece_t* pieces;
  global leaf_t* leaves;
  long piece_items;
} agenda_t;

INLINE void add_segment(agenda_t agenda, uint round, long from, long to) {
  const uint pieces = max((to - from) / agenda.piece_items, 1L);
  const segment_t segment = {from, to, atomic_add(agenda.tally->pieces + round, pieces), pieces};
  for (uint i = 0; i < pieces; ++i) agenda.pieces[segment.first_piece + i].segment[round % 2] = segment;
}

// The items lie where `round` reads. More than a leaf's worth must be in order already.
INLINE void add_leaves(agenda_t agenda, uint round, long from, long to) {
  for (; from < to; from += LEAF) {
    agenda.leaves[atomic_inc(&agenda.tally->leaves)] =
        (leaf_t){from, min(to - from, (long)LEAF), round % 2};
  }
}

// Short buckets share a leaf, which has costs of its own.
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

INLINE void work_on_piece(const env_t* env, agenda_t agenda, uint phase, uint round, uint index,
                          side_t copy, side_t room, bool streams) {
  const segment_t segment = agenda.pieces[index].segment[round % 2];
  global piece_t* const pieces = agenda.pieces + segment.first_piece;
  const uint mine = index - segment.first_piece;
  const long each = (segment.to - segment.from) / segment.pieces, from = segment.from + mine * each,
             to = mine + 1 == segment.pieces ? segment.to : from + each;
  const side_t source = round % 2 ? copy : 0, target = round % 2 ? 0 : copy;
  if (phase == SURVEY) {
    pieces[mine].keys = survey_keys(env, source, from - (mine > 0), to);
    return;
  }

  survey_t keys = pieces[0].keys;
  for (uint i = 1; i < segment.pieces; ++i) keys = join_surveys(keys, pieces[i].keys);
  if (!keys.falls) {
    if (phase == SCATTER && source && mine == 0) add_leaves(agenda, round, segment.from, segment.to);
    return;
  }
  const digit_t digit = leading_digit(keys, DIGIT_BITS);
  if (phase == COUNT) {
    uint counts[BUCKETS] = {0};
    _Pragma("unroll 4") for (long i = from; i < to; ++i) ++counts[digit_of(digit, key_at(env, source, i))];
    for (uint bucket = 0; bucket <= digit.mask; ++bucket) pieces[mine].counts[bucket] = counts[bucket];
    return;
  }

  long sizes[BUCKETS], firsts[BUCKETS], start = segment.from;
  for (uint bucket = 0; bucket <= digit.mask; ++bucket) {
    long size = 0;
    for (uint i = 0; i < segment.pieces; ++i) {
      if (i == mine) firsts[bucket] = start + size;
      size += pieces[i].counts[bucket];
    }
    start += sizes[bucket] = size;
  }
  scatter(env, source, target, from, to, segment.to, digit, firsts, room, streams);
  if (mine == 0 && (target || digit.rest != 0)) add_buckets(agenda, round + 1, segment.from, sizes, digit);
}

// `memory` has a room for each group, then the agenda.
kernel KERNEL_ATTRIBUTES
void radix_sort(global item_t* copy, global uchar* memory, long n, long piece_items, uint streams,
                uint phase, uint round ENV_PARAMETERS) {
  const env_t state = ENV_VALUES, *env = &state;
  const side_t room = (side_t)(memory + get_group_id(0) * ROOM_BYTES);
  global uchar* const tally = memory + get_num_groups(0) * ROOM_BYTES;
  global piece_t* const pieces = (global piece_t*)(tally + TALLY_BYTES);
  const agenda_t agenda = {(global tally_t*)tally, pieces, (global leaf_t*)(pieces + n / LEAF),
                           piece_items};
  if (phase == START) {
    if (get_group_id(0) != 0) return;
    for (uint i = 0; i < sizeof(tally_t); ++i) tally[i] = 0;
    add_segment(agenda, 0, 0, n);
    return;
  }
  const bool is_alone = phase == ONE_LEAF;
  const uint tasks = is_alone ? 1 : phase == LEAVES ? agenda.tally->leaves : agenda.tally->pieces[round];
  for (uint taken = 0; taken < tasks; ++taken) {
    const uint task = is_alone ? 0 : atomic_inc(&agenda.tally->tickets[round][phase]);
    if (task >= tasks) return;
    if (is_alone || phase == LEAVES) {
      leaf_t leaf = {0, n, false};
      if (!is_alone) leaf = agenda.leaves[task];
      sort_leaf(env, leaf, copy, room, streams);
    } else {
      work_on_piece(env, agenda, phase, round, task, copy, room, streams);
    }
  }
}
)CL"};

}  // namespace upsweep::detail::kernels
