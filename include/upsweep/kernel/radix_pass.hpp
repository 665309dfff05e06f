// One pass of a radix sort. A group counts a tile's digits, puts its items in their order in local
// memory, and writes each digit's run out. The next tile is loaded meanwhile.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file radix_pass{"radix_pass.hpp", __LINE__, R"CL(
typedef struct { uint number, from, count, shelf; } span_t;

typedef struct {
  item_t items[TILE];
  ranks_t ranks;
  uint offsets[RADIX];  // from a place in `items` to its position in the output
  // Of each digit in the output or, if the pass goes `by_column`, of each shelf.
  uint starts[RADIX + 1];
  exchange_t exchange;
  digit_t by;  // read anew for each step, or a compiler keeps every digit in a register
  span_t next;
} room_t;

typedef struct {
  uint number, n, tile_items, tiles;
  buckets_t buckets;
  store_t from, to;
  global uint* ticket;
  global post_t* posts;
  // How far each digit's part of the output is filled, if the pass is not stable.
  global uint* ends;
  bool by_column;
} pass_t;

// A team holds consecutive items, so that ranking its rows in turn is stable. All teams take a
// share of a short tile.
INLINE uint rows_for(uint count) { return (count + GROUP_SIZE - 1) / GROUP_SIZE; }
INLINE uint first_place(uint count) { return TEAM * rows_for(count) * TEAM_SIZE + MEMBER; }
INLINE int reach_of(uint count) {
  return min((int)(count - first_place(count)), (int)rows_for(count) * TEAM_SIZE);
}
#define HOLDS(row, count) ((int)(row * TEAM_SIZE) < reach_of(count))

// Runs `statement` for the rows that pass `test`, which a whole tile need not ask.
#define FOR_FILLED(test, count, statement)                                         \
  if (PTX && count == TILE) {                                                      \
    FOR_ROWS(row) { statement }                                                    \
  } else {                                                                         \
    FOR_ROWS(row) if (test(row, count)) { statement }                              \
  }

// Within shelves, the tiles of the whole range are cut again where each shelf starts.
INLINE span_t tile_at(local const room_t* room, const pass_t* pass, uint number) {
  uint shelf = 0, from = 0, to = pass->n;
  if (pass->by_column) {
    for (uint step = RADIX / 2; step > 0; step /= 2) {
      const uint tried = shelf + step;
      const ulong end = (ulong)sub_sat(number + 1, tried) * pass->tile_items;
      if (tried < pass->buckets.shelves && room->starts[tried] < end) shelf = tried;
    }
    from = room->starts[shelf];
    to = room->starts[shelf + 1];
  }
  if (number >= pass->tiles) return (span_t){number};
  from = max(from, (number - shelf) * pass->tile_items);
  to = min(to, (number - shelf + 1) * pass->tile_items);
  return (span_t){number, from, sub_sat(to, from), shelf};
}

INLINE uint number_after(const pass_t* pass, uint number) {
  if (SINGLE_PASS) return atomic_inc(pass->ticket);
  return (number + 1) % span_of(pass->tiles) != 0 ? number + 1 : pass->tiles;
}

INLINE void load_items(const env_t* env, const pass_t* pass, span_t tile, item_t* held) {
  const ulong first = tile.from + first_place(tile.count);
  FOR_ROWS(row) held[row] = (item_t){0};  // or the last tile's items would stay in registers
  WITH_STORE(pass->from, FOR_FILLED(HOLDS, tile.count, held[row] = GET(first + row * TEAM_SIZE);))
}

INLINE void store_items(const env_t* env, local room_t* room, const pass_t* pass, span_t tile,
                       const bool by_buckets) {
  const digit_t by = room->by;
  WITH_STORE(pass->to, FOR_FILLED(HAS_ROW, tile.count,
    const item_t item = (room->items + ITEM)[row * GROUP_SIZE];
    const uint offset = room->offsets[digit_of(env, by_buckets, by, item)];
    PUT(min(offset + ITEM + row * GROUP_SIZE, pass->n - 1), item)
  ))
}

INLINE void place_items(const env_t* env, local room_t* room, span_t tile, const item_t* held,
                        const bool by_buckets) {
  const digit_t by = room->by;
  if (!is_stable(by_buckets)) {
    FOR_FILLED(HOLDS, tile.count,
      const uint digit = digit_of(env, by_buckets, by, held[row]);
      room->items[atomic_inc(&room->ranks.next[0][digit])] = held[row];
    )
  } else if (PTX && tile.count == TILE) {
    FOR_RANKED_ROWS(row, ROWS) {
      room->items[rank_of(&room->ranks, digit_of(env, by_buckets, by, held[row]))] = held[row];
      end_row();
    }
  } else {
    // All take part in ranking, and those without an item rank last.
    FOR_RANKED_ROWS(row, rows_for(tile.count)) {
      const bool has_item = HOLDS(row, tile.count);
      const uint rank =
          rank_of(&room->ranks, has_item ? digit_of(env, by_buckets, by, held[row]) : RADIX - 1);
      if (has_item) room->items[rank] = held[row];
      end_row();  // last, or PoCL has all work-items follow the first one's branch
    }
  }
}

INLINE void arrange_tile(const env_t* env, local room_t* room, const pass_t* pass, span_t tile,
                         const item_t* held, const bool by_buckets) {
  const bool stable = is_stable(by_buckets);
  const uint teams = stable ? TEAMS : 1;
  const digit_t by = room->by;
  FOR_FILLED(HOLDS, tile.count,
             atomic_inc(&room->ranks.next[TEAM % teams][digit_of(env, by_buckets, by, held[row])]);)
  sync_group();

  uint counts[DIGITS_EACH], firsts[DIGITS_EACH], total = 0;
  FOR_OWN_DIGITS(k, digit) {
    counts[k] = firsts[k] = 0;
    UNROLL for (uint team = 0; team < teams; ++team) counts[k] += room->ranks.next[team][digit];
    total += counts[k];
    if (stable && SINGLE_PASS) {
      post_count(pass->posts + digit, pass->number, tile.number, counts[k], OWN_COUNT);
    }
  }
  const uint start = sum_before(env, &room->exchange, total);
  uint place = start;
  FOR_OWN_DIGITS(k, digit) UNROLL for (uint team = 0; team < teams; ++team) {
    const uint count = room->ranks.next[team][digit];
    room->ranks.next[team][digit] = place;
    place += count;
  }
  sync_group();

  place_items(env, room, tile, held, by_buckets);
  const uint next = ITEM == 0 ? number_after(pass, tile.number) : 0;
  place = start;
  FOR_OWN_DIGITS(k, digit) {
    if (stable && SINGLE_PASS) {
      firsts[k] = count_before(pass->posts + digit, pass->number, tile.number);
      post_count(pass->posts + digit, pass->number, tile.number, firsts[k] + counts[k],
                 COUNT_SO_FAR);
    }
    if (!stable && counts[k] != 0) {
      firsts[k] = atomic_add(&pass->ends[(tile.shelf << pass->buckets.column_bits) + digit],
                             counts[k]);
    }
    if (stable) firsts[k] += room->starts[digit];
    if (stable && !SINGLE_PASS) room->starts[digit] += counts[k];
    room->offsets[digit] = firsts[k] - place;
    place += counts[k];
  }
  if (ITEM == 0) room->next = tile_at(room, pass, next);
  sync_group();
}

INLINE void clear_ranks(local room_t* room, uint teams) {
  for (uint i = ITEM; i < teams * RADIX; i += GROUP_SIZE) {
    room->ranks.next[i / RADIX][i % RADIX] = 0;
  }
}

// Returns how many tiles this group moved. Ranking stably takes long enough to hide the next tile's
// loads. Otherwise they would only hold up the stores.
INLINE uint move_tiles(const env_t* env, local room_t* room, const pass_t* pass,
                       const bool by_buckets) {
  const bool stable = is_stable(by_buckets);
  span_t tile = room->next;
  item_t held[ROWS];
  uint moved = 0;
  if (stable) load_items(env, pass, tile, held);
  for (; tile.number < pass->tiles; ++moved) {
    if (!stable) load_items(env, pass, tile, held);
    arrange_tile(env, room, pass, tile, held, by_buckets);
    const span_t next = room->next;
    clear_ranks(room, stable ? TEAMS : 1);
    if (stable) load_items(env, pass, next, held);
    store_items(env, room, pass, tile, by_buckets);
    sync_group();
    tile = next;
  }
  return moved;
}

INLINE void find_starts(const env_t* env, local room_t* room, const pass_t* pass,
                        global const uint* counts) {
  uint total = 0;
  FOR_OWN_DIGITS(k, digit) total += counts[digit];
  uint start = sum_before(env, &room->exchange, total);
  FOR_OWN_DIGITS(k, digit) {
    uint earlier = 0;
    for (uint group = 0; !SINGLE_PASS && pass->posts != 0 && group < get_group_id(0); ++group) {
      earlier += pass->posts[group * RADIX + digit];
    }
    room->starts[digit] = start + earlier;
    start += counts[digit];
  }
  if (ITEM == 0) room->starts[RADIX] = pass->n;
}

// Takes the passes from `first` up to `end` that the route has.
kernel KERNEL_ATTRIBUTES
void radix_pass(global plan_t* plan, uint n, uint segment, store_t spare, uint tile_items,
                global post_t* posts, uint first, uint end ENV_PARAMETERS) {
  ENTER_RANGE(n, segment)
  const buckets_t buckets = plan->guess.buckets;
  local room_t room;
  const uint tiles = (n + tile_items - 1) / tile_items;

  _Pragma("unroll 1") for (uint number = first; number < end; ++number) {
    const route_t route = route_of(plan, buckets);
    if (number >= route.passes) break;
    const bool stable = is_stable(route.by_buckets), by_column = !stable && number == 1;
    const pass_t pass = {number, n, tile_items, tiles + (by_column ? buckets.shelves : 0), buckets,
                         store_after(number, spare), store_after(number + 1, spare),
                         &plan->tickets[number], stable ? posts : 0,
                         by_column ? BUCKET_ENDS : plan->shelf_ends, by_column};
    find_starts(env, &room, &pass, plan->counts[route.counted_again][by_column ? 0 : number]);
    clear_ranks(&room, TEAMS);
    clear_peers(&room.ranks);
    sync_group();
    if (ITEM == 0) {
      room.by = digit_for(plan, buckets, route, number);
      const uint own = get_group_id(0) * span_of(pass.tiles);
      room.next = tile_at(&room, &pass, SINGLE_PASS ? atomic_inc(pass.ticket) : own);
      if (number > first) await_tiles(&plan->tiles_done[number - 1], tiles);
    }
    sync_group();
    const uint moved = route.by_buckets ? move_tiles(env, &room, &pass, true)
                                        : move_tiles(env, &room, &pass, false);
    if (ITEM == 0 && number + 1 < end) report_tiles(&plan->tiles_done[number], moved);
    if (!PTX) break;
  }
}
)CL"};

}  // namespace upsweep::detail::kernels
