// Deals items into buckets that lie beyond a CPU's cache.
//
// Each bucket gathers a LINE of items in the cache, which then goes to memory whole.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file radix_serial_scatter{"radix_serial_scatter.hpp", __LINE__, R"CL(
// Writes the positions from `from` to `to`, which lie within one line.
INLINE void write_line(const env_t* env, side_t line, side_t target, long from, long to,
                       bool streams) {
#if NATIVE_CPU
  if (to - from == LINE && target && LINE * sizeof(item_t) % sizeof(uint16) == 0) {
    global uint16* words = (global uint16*)(target + from);
    UNROLL for (uint w = 0; w < LINE * sizeof(item_t) / sizeof(uint16); ++w) {
      if (streams) __builtin_nontemporal_store(((global uint16*)line)[w], words + w);
      else words[w] = ((global uint16*)line)[w];
    }
    return;
  }
#endif
  if (target) {
    _Pragma("nounroll") for (long i = from; i < to; ++i) target[i] = line[i & (LINE - 1)];
  } else {
    write_back(env, line - (from & -LINE), from, to, streams);
  }
}

// Moves the items from `from` to `to`. Each bucket's go to `firsts[bucket]` and on, but never past
// `end`, though a projection may have changed its answer since the count.
INLINE void scatter(const env_t* env, side_t source, side_t target, long from, long to, long end,
                    digit_t digit, const long* firsts, side_t lines, bool streams) {
  long next[BUCKETS];
  for (uint bucket = 0; bucket <= digit.mask; ++bucket) next[bucket] = firsts[bucket];
  for (long i = from; i < to; ++i) {
    const item_t item = item_at(env, source, i);
    const long bucket = digit_of(digit, bits_of(env, item)), place = next[bucket]++;
    const side_t line = lines + bucket * LINE;
    line[place & (LINE - 1)] = item;
    if (((place + 1) & (LINE - 1)) == 0 && place < end) {
      write_line(env, line, target, max(place + 1 - LINE, firsts[bucket]), place + 1, streams);
    }
  }
  for (long bucket = 0; bucket <= digit.mask; ++bucket) {
    write_line(env, lines + bucket * LINE, target, max(next[bucket] & -LINE, firsts[bucket]),
               min(next[bucket], end), false);
  }
}
)CL"};

}  // namespace upsweep::detail::kernels
