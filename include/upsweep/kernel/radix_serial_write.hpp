// How the CPU's radix sort writes items that go beyond the cache.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file radix_serial_write{"radix_serial_write.hpp", __LINE__, R"CL(
// Writes `items`, which lie `step` apart, to the range.
INLINE void write_range(const env_t* env, global const item_t* items, long step, long from, long to,
                        bool streams) {
  long i = from;
  if (NATIVE_CPU && streams) {
    PLAIN for (; i < min(to, from + CHUNK) && !output_aligned(env, i); ++i) {
      output_put(env, i, items[(i - from) * step]);
    }
    PLAIN for (; i + CHUNK <= to && output_aligned(env, i); i += CHUNK) {
      item_t chunk[CHUNK];
      FOR_CHUNK(j) chunk[j] = items[(i - from + j) * step];
      output_put_chunk(env, i, STREAMED, chunk);
    }
  }
  for (; i < to; ++i) output_put(env, i, items[(i - from) * step]);
}

// Writes `items`, which are a line or a part of one, to the side that is not the `source`.
INLINE void write_line(const env_t* env, side_t source, global const item_t* items, long from,
                       long to, bool streams) {
  if (source.is_copy) {
    write_range(env, items, 1, from, to, streams);
#if NATIVE_CPU
  } else if (streams && to - from == LINE && LINE * sizeof(item_t) % sizeof(uint16) == 0) {
    global uint16* const words = (global uint16*)(source.copy + from);
    UNROLL for (uint w = 0; w < LINE * sizeof(item_t) / sizeof(uint16); ++w) {
      __builtin_nontemporal_store(((global const uint16*)items)[w], words + w);
    }
#endif
  } else {
    for (long i = from; i < to; ++i) source.copy[i] = items[i - from];
  }
}

// Deals items into buckets on the other side. A bucket's go to `places[bucket]` and on, but never
// past `end`, though a projection may have changed its answer since the count. Each bucket gathers
// a line in the cache, which then goes to memory whole.
INLINE void scatter(const env_t* env, side_t source, long from, long to, long end, digit_t digit,
                    long* places, global item_t* lines) {
#define IN_LINE(position) ((position) & (LINE - 1))
  uint slots[BUCKETS], digits[BLOCK];
  FOR_BUCKETS(bucket, digit) slots[bucket] = bucket * LINE + IN_LINE(places[bucket]);
  FOR_BLOCKS(at, size, from, to) {
    find_digits(env, source, at, size, digit, digits);
    for (long i = 0; i < size;) {
      uint bucket, slot;
      do {  // a loop of its own, so that it has the registers to itself
        bucket = digits[i];
        slot = slots[bucket]++;
        lines[slot++] = item_at(env, source, at + i);
      } while (++i < size && IN_LINE(slot) != 0);
      if (IN_LINE(slot) != 0) break;
      slots[bucket] = slot -= LINE;
      const long place = places[bucket], next = places[bucket] = (place | (LINE - 1)) + 1;
      write_line(env, source, lines + slot + IN_LINE(place), place, min(next, end), true);
    }
  }
  FOR_BUCKETS(bucket, digit) {
    const long place = places[bucket], next = place - IN_LINE(place) + IN_LINE(slots[bucket]);
    write_line(env, source, lines + bucket * LINE + IN_LINE(place), place, min(next, end), false);
  }
}
)CL"};

}  // namespace upsweep::detail::kernels
