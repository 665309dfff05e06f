// The histogram under the GPU policy. Groups count in local memory, then add their counts to totals
// in global memory. Whoever writes a total to the output sets it to zero for the next call.
//
// A local counter stands for a bin or, BY_VALUE, for one of a byte's values. If there are too many
// bins for that, they are CACHED: the first bin to ask for a counter keeps it for a round, and the
// others go straight to their totals. Frequent bins ask early, so no total is fought over.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file histogram_shared{"histogram_shared.hpp", __LINE__, R"CL(
#ifndef FIND_BINS
#define FIND_BINS(elements, bins) FOR_CHUNK(j) bins[j] = bin_of(env, elements[j]);
#endif

#define SLOTS (COUNTERS / 2)  // when CACHED, each has a count and its bin
#define ROUND_TILES 16
#define VACANT UINT_MAX

typedef struct {
  local uint* counters;
  uint copies;  // of each counter, so that lanes keep to their own banks
  uint mixer;   // differs by round, so that two frequent bins do not always meet
  volatile global uint* totals;
  bool is_long;  // each total has an upper word, BINS further on
} table_t;

INLINE void add_to_total(const env_t* env, const table_t* table, uint bin, uint count) {
  if (!table->is_long) {
    atomic_add(table->totals + bin, count);
  } else if (atomic_add(table->totals + bin, count) > ~count) {
    atomic_inc(table->totals + BINS + bin);
  }
}

// Hopper merges a warp's atomics on one address only if they are increments with unused results.
INLINE void count(const env_t* env, const table_t* table, uint key) {
#if CACHED
  if (key == BINS) return;
  local uint* counter = table->counters + mul_hi(key * table->mixer, (uint)SLOTS);
  uint owner = PTX ? *(volatile local uint*)(counter + SLOTS) : VACANT;
  if (owner == VACANT) owner = atomic_cmpxchg(counter + SLOTS, VACANT, key);
  if (owner == key || owner == VACANT) {
    atomic_inc(counter);
  } else {
    add_to_total(env, table, key, 1);
  }
#else
  const uint stride = table->copies * sizeof(uint), own = ITEM * sizeof(uint) & (stride - 1);
  atomic_inc((local uint*)((local uchar*)table->counters + (key * stride + own)));
#endif
}

INLINE void count_tile(const env_t* env, const table_t* table, ulong from, int mode) {
  sample held[ROWS][CHUNK];
  FOR_ROWS(row) input_chunk(env, from + CHUNK_OF(row) * CHUNK, mode, held[row]);
  FOR_ROWS(row) {
    uint keys[CHUNK];
#if BY_VALUE
    FOR_CHUNK(j) keys[j] = (uchar)held[row][j];
#else
    FIND_BINS(held[row], keys);
#endif
    FOR_CHUNK(j) count(env, table, keys[j]);
  }
}

INLINE void clear_counters(const env_t* env, const table_t* table) {
  const uint used = CACHED ? 2 * SLOTS : (BY_VALUE ? 256 : BINS + 1) * table->copies;
  for (uint i = ITEM; i < used; i += GROUP_SIZE) {
    table->counters[i] = CACHED && i >= SLOTS ? VACANT : 0;
  }
}

INLINE void hand_over(const env_t* env, const table_t* table) {
  const uint copies = table->copies;
  for (uint i = ITEM; i < (CACHED ? SLOTS : BY_VALUE ? 256 : BINS); i += GROUP_SIZE) {
    uint total = 0;
    for (uint copy = 0; copy < copies; ++copy) {
      total += table->counters[i * copies + ((copy + i) & (copies - 1))];
    }
    const uint bin = CACHED ? table->counters[SLOTS + i] : BY_VALUE ? bin_of(env, (sample)i) : i;
    if (total != 0 && bin < BINS) add_to_total(env, table, bin, total);
  }
}

// Four at a time, so that their loads overlap.
INLINE void write_totals(const env_t* env, const table_t* table, uint first, uint step) {
  for (; first < BINS; first += 4 * step) {
    ulong totals[4];
    UNROLL for (uint k = 0; k < 4; ++k) {
      const uint bin = first + k * step < BINS ? first + k * step : first;
      totals[k] = upsample(table->is_long ? table->totals[BINS + bin] : 0, table->totals[bin]);
    }
    UNROLL for (uint k = 0; k < 4; ++k) {
      const uint bin = first + k * step;
      if (bin >= BINS) continue;
      output_put(env, bin, totals[k]);
      table->totals[bin] = 0;
      if (table->is_long) table->totals[BINS + bin] = 0;
    }
  }
}

// Whether all other groups have handed their counts over.
INLINE bool finishes_last(volatile global uint* finished) {
  order_memory();
  if (atomic_inc(finished) != get_num_groups(0) - 1) return false;
  atomic_xchg(finished, 0);
  order_memory();
  return true;
}

// `words` starts as zeros. The first `lead` elements bring the input to a whole word. The totals
// are written by no group, by the last to finish, or in a launch without elements by all.
kernel KERNEL_ATTRIBUTES
void histogram(global uint* words, int is_long, uint copies, ulong n, ulong lead, int last_writes,
               int all_write ENV_PARAMETERS) {
  RUN_ONCE
  const env_t state = ENV_VALUES, *env = &state;
  local uint counters[COUNTERS], is_last;
  table_t own = {counters, CACHED ? 1 : copies, 0, words + HEADER_WORDS, is_long}, *table = &own;

  const ulong tiles = (n - lead) / TILE;
  ulong tile = get_group_id(0), loose = get_global_id(0);
  do {
    clear_counters(env, table);
    own.mixer = 0x9e3779b1 * (2 * (uint)tile + 1);
    sync_group();
    for (uint k = 0; tile < tiles && (!CACHED || k < ROUND_TILES); ++k, tile += get_num_groups(0)) {
      const ulong from = lead + tile * TILE;
      if (input_aligned(env, from)) {
        count_tile(env, table, from, ALIGNED);
      } else {
        count_tile(env, table, from, UNALIGNED);
      }
    }
    for (; loose < n - tiles * TILE; loose += get_global_size(0)) {
      const sample element = input_at(env, loose < lead ? loose : loose + tiles * TILE);
      count(env, table, BY_VALUE ? (uchar)element : bin_of(env, element));
    }
    sync_group();
    hand_over(env, table);
    sync_group();
  } while (CACHED && tile < tiles);

  if (ITEM == 0) is_last = last_writes && (get_num_groups(0) == 1 || finishes_last(words));
  sync_group();
  write_totals(env, table, all_write ? get_global_id(0) : is_last ? ITEM : BINS,
               all_write ? get_global_size(0) : GROUP_SIZE);
}
)CL"};

}  // namespace upsweep::detail::kernels
