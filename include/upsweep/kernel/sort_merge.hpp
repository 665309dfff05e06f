// One pass of a merge sort: each group makes one tile of the merge of two runs.
//
// A long sort HAS_JOBS, from a launch that `lists_jobs` before each pass. In a short one, each
// group cuts its pair of runs by itself. Only a contradictory order can make cuts cross, which
// would lose items, so the runs are then copied as they are.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file sort_merge{"sort_merge.hpp", __LINE__, R"CL(
typedef struct {
  load_t load;
  ulong first;  // in the output
  ulong is_spare;
} job_t;
typedef char host_leaves_room_for_jobs[sizeof(job_t) <= RECORD_BYTES ? 1 : -1];

// How many of the first `steps` of the merge come from the first run.
INLINE ulong taken_after(const env_t* env, pair_t pair, ulong steps) {
  const pair_cut_t size = {pair.second - pair.first, pair.end - pair.second};
  return pair_cut(env, pair, size, min(steps, pair.end - pair.first)).first;
}

INLINE ulong steps_before(pair_t pair, long_tile_t tile) {
  return tile.start + tile.index * TILE - pair.first;
}

INLINE job_t job_between(pair_t pair, long_tile_t tile, ulong taken, ulong taken_next) {
  const ulong steps = steps_before(pair, tile);
  const load_t load = {pair.first + taken, pair.second + steps - taken, taken_next - taken,
                       items_in(tile)};
  return (job_t){load, pair.first + steps, pair.store != HOME};
}

#define JOBS_EACH ((GROUP_SIZE + 1) / 2)

// Two work-items find the two cuts of a tile.
INLINE void list_jobs(const env_t* env, local ulong* taken, global progress_t* progress,
                      global const long_tile_t* long_tiles, ulong n, ulong tiles, store_t spare,
                      uint pass, global job_t* jobs) {
  const ulong number = get_group_id(0) * JOBS_EACH + ITEM / 2;
  long_tile_t tile = {0, 1, 0};
  if (number < tiles) tile = long_tile(long_tiles, n, number);
  const bool merges = pass < passes_for(tile.length);
  const pair_t pair = pair_for(spare, tile, pass);
  for (uint end = ITEM; merges && end < 2 * JOBS_EACH; end += GROUP_SIZE) {
    taken[end] = taken_after(env, pair, steps_before(pair, tile) + end % 2 * TILE);
  }
  sync_group();
  if (!merges || ITEM % 2 != 0) return;
  if (taken[ITEM + 1] - taken[ITEM] > items_in(tile)) {
    atomic_or(&progress->passes[pass].cuts_cross, 1);
  }
  jobs[HAS_SEGMENTS ? atomic_inc(&progress->passes[pass].jobs) : number] =
      job_between(pair, tile, taken[ITEM], taken[ITEM + 1]);
}

// Finds all the cuts of the pair, since they could cross anywhere. A tile with nothing left to
// merge gets an empty job.
INLINE job_t find_job(const env_t* env, local ulong* taken, local uint* cuts_cross,
                      long_tile_t tile, store_t spare, uint pass) {
  const pair_t pair = pair_for(spare, tile, pass);
  const ulong length = pass < passes_for(tile.length) ? pair.end - pair.first : 0;
  const uint own = steps_before(pair, tile) / TILE, tiles = (length + TILE - 1) / TILE;
  if (ITEM == 0) *cuts_cross = 0;
  if (ITEM <= tiles && (KEY_BITS == 0 || ITEM - own < 2)) {
    taken[ITEM] = taken_after(env, pair, (ulong)ITEM * TILE);
  }
  sync_group();
  if (ITEM < tiles && (KEY_BITS == 0 || ITEM == own) &&
      taken[ITEM + 1] - taken[ITEM] > min(length - (ulong)ITEM * TILE, (ulong)TILE)) {
    atomic_or(cuts_cross, 1);
  }
  sync_group();
  return length != 0 ? job_between(pair, tile, taken[own], taken[own + 1]) : (job_t){{0}};
}

kernel KERNEL_ATTRIBUTES
void sort_merge(global progress_t* progress, global const long_tile_t* long_tiles, ulong n,
                store_t spare, uint pass, int lists_jobs ENV_PARAMETERS) {
  const env_t state = ENV_VALUES, *env = &state;
  local ulong taken[GROUP_SIZE + 1];
  local tile_t tile;
  local uint own_cuts_cross;

  global job_t* jobs = (global job_t*)(progress + 1);
  ulong tiles = (n + TILE - 1) / TILE;
  if (HAS_SEGMENTS) tiles = progress->offsets_fall ? 0 : progress->long_tiles;
  if (HAS_JOBS && lists_jobs) {
    list_jobs(env, taken, progress, long_tiles, n, tiles, spare, pass, jobs);
    return;
  }
  if (HAS_SEGMENTS && HAS_JOBS) tiles = progress->passes[pass].jobs;
  for (ulong number = get_group_id(0); number < tiles; number += get_num_groups(0)) {
#if HAS_JOBS
    job_t job = jobs[number];
    if (progress->passes[pass].cuts_cross) job.load = load_of(job.first, job.load.count);
#else
    job_t job = find_job(env, taken, &own_cuts_cross, long_tile(long_tiles, n, number), spare,
                         pass);
    if (own_cuts_cross) job.load = load_of(job.first, job.load.count);
#endif
    merge_tile(env, &tile, job.is_spare ? spare : HOME, job.load, job.is_spare ? HOME : spare,
               job.first);
    if (ONE_TILE_EACH) break;
  }
}
)CL"};

}  // namespace upsweep::detail::kernels
