// The select skeleton: chooses the keys below the kth and the earliest of its equals. In place, the
// chosen ones behind the front then trade places with the front's others, its holes.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file select{"select.hpp", __LINE__, R"CL(
// At the start of the scratch memory: how many holes there are, and where the kth item is before
// and after they are filled.
typedef struct { ulong holes, pivot, pivot_moved; } header_t;

INLINE ulong list_length(const plan_t* plan) { return min(plan->k, plan->n - plan->front); }

// The key at `i` is bit `e` of `chosen`, before which `rank` keys were chosen. Positions are listed
// from the last to the first.
INLINE void note(const env_t* env, global uchar* scratch, global input_t* kept, const plan_t* plan,
                 const source_t* source, ulong i, uint e, count_t rank, mask_t chosen) {
  rank += popcount(chosen & (((mask_t)1 << e) - 1));
  if (BIT(chosen, e)) {
    if (rank >= plan->k) return;  // keys that change between reads can give any counts
    const ulong position = position_of(source, i);
    if (kept) kept[rank] = input_at(env, position);
    if (plan->positions != 0 && i >= plan->front && plan->k - 1 - rank < list_length(plan)) {
      ((global count_t*)(scratch + plan->positions))[plan->k - 1 - rank] = position;
    }
  } else if (i < plan->front && i - rank < list_length(plan)) {
    ((global count_t*)(scratch + plan->holes))[i - rank] = i;
  }
}

// Trades the masks of an item's rows for those of HELD consecutive keys.
INLINE void make_consecutive(mask_t* below, mask_t* equal, local room_t* room) {
  if (GROUP_SIZE == 1) return;
  FOR_ROWS(row) room->of_chunks[CHUNK_OF(row)] = BITS_OF(*below, row) | BITS_OF(*equal, row) << 16;
  sync_group();
  *below = *equal = 0;
  FOR_ROWS(row) {
    const uint both = room->of_chunks[ITEM * ROWS + row];
    *below |= (both & 0xffff) << row * CHUNK;
    *equal |= (both >> 16) << row * CHUNK;
  }
}

INLINE void choose(const env_t* env, global uchar* scratch, global input_t* kept,
                   const plan_t* plan, local room_t* room) {
  global header_t* header = (global header_t*)scratch;
  const bound_t bound = bound_after(PASSES, REGION(total_t, plan->totals), plan->k, room);
  const count_t equals_wanted = plan->k - bound.below;
  const uint group = get_group_id(0);
  partial_t passed = {0, 0};
  FOR_SHARED(earlier, group) {
    global const uint* before = part_of(scratch, plan, earlier)->before + bound.digit;
    passed = join(env, passed, (partial_t){before[0], before[1] - before[0]});
  }
  passed = group_fold(env, &room->exchange, passed, GROUP_SIZE);

  // The group stops after the last key that it has to note.
  global const uint* own = part_of(scratch, plan, group)->before + bound.digit;
  const partial_t goal = {passed.below + own[0],
                          min(passed.equal + (own[1] - own[0]), equals_wanted)};
  const source_t source = source_of(scratch, plan);
  const ulong front_end = min(plan->front, source.to);
  for (ulong from = source.from;
       (from < source.to) &
       ((from < front_end) | (passed.below < goal.below) | (passed.equal < goal.equal));
       from += TILE) {
    bits_t keys[HELD];
    load_keys(env, &source, from, keys);
    mask_t below = mask_of(keys, true, bound.bits, 0), equal = mask_of(keys, false, bound.bits, 0);
    make_consecutive(&below, &equal, room);
    const ulong start = from + ITEM * HELD;
    below &= mask_before(source.to, start);
    equal &= mask_before(source.to, start);
    const partial_t mine = {popcount(below), popcount(equal)};
    const partial_t before = join(env, passed, total_of_earlier(env, room, mine));

    // The last equal key that is wanted is the kth.
    if (before.equal >= equals_wanted) {
      equal = 0;
    } else if (before.equal + mine.equal >= equals_wanted) {
      uint last = HELD - 1;
      while (last > 0 &&
             popcount(equal & mask_before(last, 0)) >= equals_wanted - before.equal) --last;
      equal &= mask_before(last + 1, 0);
      header->pivot = header->pivot_moved = position_of(&source, start + last);
    }
    const mask_t chosen = below | equal;
    const count_t rank = before.below + min(before.equal, equals_wanted);
    if (start < plan->front && plan->front <= start + HELD) {
      header->holes = plan->k - rank - popcount(chosen & mask_before(plan->front, start));
    }

#if SERIAL
    passed = join(env, before, mine);
    const mask_t front = mask_before(front_end, start);
    FOR_SET(e, kept ? chosen | front : chosen ^ front) {
      note(env, scratch, kept, plan, &source, start + e, e, rank, chosen);
    }
#else
    room->chosen[ITEM] = chosen;
    room->ranks[ITEM] = rank;
    if (ITEM == GROUP_SIZE - 1) room->exchange.result = join(env, before, mine);
    sync_group();
    // Neighbours take neighbouring keys again, so that they write neighbouring memory.
    passed = room->exchange.result;
    if (from < front_end || passed.below + min(passed.equal, equals_wanted) != room->ranks[0]) {
      FOR_SHARED(place, TILE) {
        note(env, scratch, kept, plan, &source, from + place, place % HELD,
             room->ranks[place / HELD], room->chosen[place / HELD]);
      }
    }
#endif
  }
}

#if IN_PLACE
// Each group takes an equal share.
#define FOR_ALL(i, count, batch)                                                          \
  for (ulong share = (count) / get_num_groups(0) + 1, i = get_group_id(0) * share + ITEM, \
             end = min(i - ITEM + share, count); i < end; i += batch * GROUP_SIZE)

#define SWAPS (SERIAL || sizeof(input_t) > 16 ? 1 : 4)  // whose loads are in flight at once

INLINE void fill_holes(const env_t* env, global uchar* scratch, const plan_t* plan) {
  global header_t* header = (global header_t*)scratch;
  const ulong pivot = header->pivot, holes = min(header->holes, list_length(plan));
  global const count_t* hole_list = (global count_t*)(scratch + plan->holes);
  global const count_t* late_list = (global count_t*)(scratch + plan->positions);
  FOR_ALL(i, holes, SWAPS) {
    count_t hole[SWAPS], late[SWAPS];
    input_t from_hole[SWAPS], from_late[SWAPS];
    UNROLL for (uint k = 0; k < SWAPS; ++k) {
      const ulong swap = i + k * GROUP_SIZE < end ? i + k * GROUP_SIZE : i;
      from_hole[k] = input_at(env, hole[k] = min((ulong)hole_list[swap], plan->n - 1));
      from_late[k] = input_at(env, late[k] = min((ulong)late_list[swap], plan->n - 1));
    }
    UNROLL for (uint k = 0; k < SWAPS; ++k) {
      output_put(env, hole[k], from_late[k]);
      output_put(env, late[k], from_hole[k]);
      if (late[k] == pivot) header->pivot_moved = hole[k];
    }
  }
}

// Overwrites the front with the `kept` items. Without those, puts the kth item at its end.
INLINE void order_front(const env_t* env, global uchar* scratch, global input_t* kept,
                        const plan_t* plan) {
  const ulong k = plan->k;
  if (kept) {
    FOR_ALL(i, k, 1) output_put(env, i, kept[i]);
  } else if (ITEM == 0) {
    const ulong pivot = min(((global header_t*)scratch)->pivot_moved, plan->n - 1);
    const input_t kth = input_at(env, pivot);
    output_put(env, pivot, input_at(env, k - 1));
    output_put(env, k - 1, kth);
  }
}
#endif

// One kernel has all the steps, so that a call builds one program.
kernel KERNEL_ATTRIBUTES
void select_step(global uchar* scratch, global input_t* kept, plan_t given,
                 int step ENV_PARAMETERS) {
  const env_t state = ENV_VALUES, *env = &state;
  const plan_t own = given, *plan = &own;
  local room_t room;
  // PoCL 7.1 puts barriers into loops that it knows all items run alike, and miscompiles these.
  if (GROUP_SIZE == 1) step += get_local_id(0);
  switch (ONLY_MINIMA ? FIND_MINIMA : step) {
    case FIND_MINIMA: find_minima(env, scratch, plan, &room); break;
    case CHOOSE_KEYS: choose(env, scratch, kept, plan, &room); break;
#if IN_PLACE
    case FILL_HOLES: fill_holes(env, scratch, plan); break;
    case ORDER_FRONT: order_front(env, scratch, kept, plan); break;
#endif
    default: count_digits(env, scratch, plan, step, &room);
  }
}
)CL"};

}  // namespace upsweep::detail::kernels
