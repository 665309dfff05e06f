// The histogram under the CPU policy. Each group counts a span in tables of its own, and a second
// launch adds the tables up. A table has a last counter for the elements that are in no bin.
//
// An increment waits for the one before it at the same address, so neighbouring elements go to
// different copies of the table.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file histogram_serial{"histogram_serial.hpp", __LINE__, R"CL(
#define BLOCK (16 * CHUNK)  // elements whose counters are found before any is incremented

#ifndef FIND_BINS
#if HAS_LANES
#define FIND_BINS(elements, bins) PUT_LANES(uint, bins, bin_of16(env, GET_LANES(sample, elements)))
#else
#define FIND_BINS(elements, bins) FOR_CHUNK(j) bins[j] = bin_of(env, elements[j]);
#endif
#endif

#if BY_VALUE

// Counts the whole blocks of [from, to), and returns where they end.
INLINE ulong count_blocks(const env_t* env, global uint* own, uint copies, uint stride, ulong from,
                          ulong to) {
  uint counters[8][256 + 16];  // padded, since a CPU confuses addresses that are 4 KiB apart
  for (uint copy = 0; copy < 8; ++copy) for (uint v = 0; v < 256; ++v) counters[copy][v] = 0;
  for (; from + BLOCK <= to; from += BLOCK) {
    sample block[BLOCK];
    for (uint k = 0; k < BLOCK; k += CHUNK) input_chunk(env, from + k, UNALIGNED, block + k);
    ROLLED for (uint k = 0; k < BLOCK; k += 16) {
      UNROLL for (uint j = 0; j < 16; ++j) ++counters[j % 8][(uchar)block[k + j]];
    }
  }
  for (uint v = 0; v < 256; ++v) {
    uint total = 0;
    for (uint copy = 0; copy < 8; ++copy) total += counters[copy][v];
    own[bin_of(env, (sample)v)] += total;
  }
  return from;
}

#else

INLINE ulong count_blocks(const env_t* env, global uint* own, uint copies, uint stride, ulong from,
                          ulong to) {
  global uint* tables[8];
  UNROLL for (uint j = 0; j < 8; ++j) tables[j] = own + (j & (copies - 1)) * stride;
  for (; from + BLOCK <= to; from += BLOCK) {
    uint bins[BLOCK];
    ROLLED for (uint k = 0; k < BLOCK; k += CHUNK) {
      sample elements[CHUNK];
      input_prefetch(env, from + k + PREFETCH_DISTANCE(sample));
      input_chunk(env, from + k, UNALIGNED, elements);
      FIND_BINS(elements, (bins + k));
    }
    ROLLED for (uint k = 0; k < BLOCK; k += 16) {
      UNROLL for (uint j = 0; j < 16; ++j) ++tables[j % 8][bins[k + j]];
    }
  }
  return from;
}

#endif

INLINE void write_totals(const env_t* env, global const uint* tables, uint count, uint stride,
                         uint from, uint to) {
  for (; from < to; from += 16) {
    ulong16 totals = 0;
    for (uint table = 0; table < count; ++table) {
      const uint16 next = vload16(0, tables + (ulong)table * stride + from);
      totals += convert_ulong16(next);
    }
    ulong each[16];
    vstore16(totals, 0, each);
    for (uint j = 0; j < min(to - from, 16u); ++j) output_put(env, from + j, each[j]);
  }
}

// The first launch has a `span` of elements for each group. The launch that writes adds up
// `finished` tables, with a `share` of the bins for each group.
kernel KERNEL_ATTRIBUTES
void histogram(global uint* tables, uint copies, uint stride, ulong n, ulong span, uint finished,
               uint share ENV_PARAMETERS) {
  RUN_ONCE
  const env_t state = ENV_VALUES, *env = &state;
  const uint group = get_group_id(0);
  if (span > 0) {
    global uint* own = tables + (ulong)group * copies * stride;
    for (uint i = 0; i < copies * stride; i += 16) vstore16((uint16)0, 0, own + i);
    const ulong from = min(group * span, n), to = min(from + span, n);
    for (ulong i = count_blocks(env, own, copies, stride, from, to); i < to; ++i) {
      ++own[bin_of(env, input_at(env, i))];
    }
  }
  write_totals(env, tables, finished, stride, group * share, min((group + 1) * share, BINS));
}
)CL"};

}  // namespace upsweep::detail::kernels
