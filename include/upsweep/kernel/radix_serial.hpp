// The radix sort on a CPU.
//
// A round splits each segment that is too long for the cache by its leading digit, and so moves it
// between the range and a copy. Buckets that are still too long are the next round's segments. The
// others are leaves, which a last launch sorts. Groups share a segment in pieces, so skewed keys
// keep them all busy. The host enqueues as many rounds as any keys can need; most find no work.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file radix_serial{"radix_serial.hpp", __LINE__, R"CL(
// The pieces of a segment, and the one that this group has taken.
typedef struct {
  global piece_t* pieces;
  uint count, mine;
} team_t;
#define FOR_PIECES(i) PLAIN for (uint i = 0; i < team.count; ++i)

// The size of each bucket, and where this piece's part of it starts.
INLINE void place_buckets(team_t team, long start, long* sizes, long* places) {
  for (uint b = 0; b < BUCKETS; ++b) sizes[b] = 0;
  FOR_PIECES(i) {
    if (i == team.mine) for (uint b = 0; b < BUCKETS; ++b) places[b] = sizes[b];
    for (uint b = 0; b < BUCKETS; ++b) sizes[b] += team.pieces[i].counts[b];
  }
  PLAIN for (uint b = 0; b < BUCKETS; start += sizes[b++]) places[b] += start;
}

#if !TIES_DIFFER
// The number of keys that go before this piece's copies of `key`.
INLINE long rank_by_census(team_t team, bits_t key) {
  long rank = 0;
  FOR_PIECES(i) {
    global const census_t* census = &team.pieces[i].census;
    for (uint j = 0; j < census->size; ++j) {
      rank += (i < team.mine ? census->keys[j] <= key : census->keys[j] < key) * census->times[j];
    }
  }
  return rank;
}

// A bare integer is its key with some bits flipped. So if the counts tell which keys there are,
// they can be written to the range without being read again.
INLINE bool write_from_counts(const env_t* env, team_t team, long start, bits_t least,
                              digit_t digit, const long* places, global item_t* room) {
  bool by_census = true;
  FOR_PIECES(i) by_census &= team.pieces[i].census.size != 0;
  if (!by_census && digit.rest != 0) return false;
  global const piece_t* piece = team.pieces + team.mine;
  PLAIN for (uint i = 0; i < (by_census ? piece->census.size : digit.mask + 1); ++i) {
    const bits_t key = by_census ? piece->census.keys[i] : least + ((bits_t)i << digit.shift);
    const long at = by_census ? start + rank_by_census(team, key) : places[i];
    room[0] = key ^ bits_of(env, 0);
    write_range(env, room, 0, at, at + (by_census ? piece->census.times : piece->counts)[i], true);
  }
  return true;
}
#endif

APART void work_on_piece(const env_t state, agenda_t agenda, uint phase, uint round, uint index,
                         global item_t* copy, global item_t* room) {
  const env_t* env = &state;
  global piece_t* const piece = agenda.pieces + index;
  const side_t source = {round % 2, copy};
  const segment_t segment = piece->segment[round % 2];
  const team_t team = {agenda.pieces + segment.first_piece, segment.pieces,
                       index - segment.first_piece};
  const long each = (segment.to - segment.from) / team.count,
             from = segment.from + team.mine * each,
             to = team.mine + 1 == team.count ? segment.to : from + each;
  if (phase == SURVEY) {
    piece->keys = survey_keys(env, source, from - (team.mine > 0), to);
    piece->is_skewed =
        MANTISSA_BITS > 0 && round == 0 && is_skewed(env, source, from, to, piece->keys);
    return;
  }

  survey_t keys = piece->keys;
  bool all_are_skewed = true;
  FOR_PIECES(i) {
    if (i != team.mine) keys = join_surveys(keys, team.pieces[i].keys);
    all_are_skewed &= team.pieces[i].is_skewed;
  }
  if (keys.falls == 0) {
    if (phase == MOVE && source.is_copy) add_leaves(agenda, round, from, to);
    return;
  }
  digit_t digit = leading_digit(keys, DIGIT_BITS);
  if (all_are_skewed && digit.rest != 0) digit = logarithmic_digit(keys);
  if (phase == COUNT) {
    count_keys(env, source, from, to, digit, &piece->census, piece->counts);
    return;
  }

  long sizes[BUCKETS], places[BUCKETS];
  place_buckets(team, segment.from, sizes, places);
#if !TIES_DIFFER
  if (write_from_counts(env, team, segment.from, keys.least, digit, places, room)) return;
#endif
  scatter(env, source, from, to, segment.to, digit, places, room);
  const bool is_finished = source.is_copy && digit.rest == 0;
  if (team.mine == 0 && !is_finished) add_buckets(agenda, round + 1, segment.from, sizes, digit);
}

// `memory` has a room for each group, then the agenda.
kernel KERNEL_ATTRIBUTES
void radix_sort(global item_t* copy, global uchar* memory, long n, uint segment, long piece_items,
                uint phase, uint round ENV_PARAMETERS) {
  ENTER_RANGE(n, segment)
  if (IN_SEGMENT && n <= LEAF) {
    if (phase > START || get_group_id(0) != 0) return;
    phase = ONE_LEAF;
  }
  global item_t* const room = (global item_t*)(memory + get_group_id(0) * ROOM_BYTES);
  global uchar* const tally = memory + get_num_groups(0) * ROOM_BYTES;
  global piece_t* const pieces = (global piece_t*)(tally + TALLY_BYTES);
  const agenda_t agenda = {(global tally_t*)tally, pieces, (global leaf_t*)(pieces + n / LEAF),
                           piece_items};
  if (phase == ONE_LEAF) {
    sort_leaf(state, (leaf_t){0, n, false}, copy, room);
  } else if (phase == START) {
    if (get_group_id(0) != 0) return;
    PLAIN for (uint i = 0; i < sizeof(tally_t) / sizeof(uint); ++i) ((global uint*)tally)[i] = 0;
    add_segment(agenda, 0, 0, n);
  } else {
    const uint tasks = phase == LEAVES ? agenda.tally->leaves : agenda.tally->pieces[round];
    for (uint task; (task = atomic_inc(&agenda.tally->tickets[round][phase])) < tasks;) {
      if (phase == LEAVES) sort_leaf(state, agenda.leaves[task], copy, room);
      else work_on_piece(state, agenda, phase, round, task, copy, room);
    }
  }
}
)CL"};

}  // namespace upsweep::detail::kernels
