// Counts the keys of a piece for the CPU's radix sort: by digit, or by value if there are few.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file radix_serial_count{"radix_serial_count.hpp", __LINE__, R"CL(
INLINE void count_digits(const env_t* env, side_t side, long from, long to, digit_t digit,
                         global uint* totals) {
  // With several tables, a frequent digit does not wait for its own last count.
  uint counts[4][BUCKETS] = {0}, digits[BLOCK];
  FOR_BLOCKS(at, size, from, to) {
    find_digits(env, side, at, size, digit, digits);
    long i = 0;
    PLAIN for (; i + 4 <= size; i += 4) {
      UNROLL for (int j = 0; j < 4; ++j) ++counts[j][digits[i + j]];
    }
    PLAIN for (; i < size; ++i) ++counts[0][digits[i]];
  }
  for (uint b = 0; b < BUCKETS; ++b) {
    totals[b] = counts[0][b] + counts[1][b] + counts[2][b] + counts[3][b];
  }
}

// The distinct keys of a piece, in any order. It is empty if there are too many.
typedef struct {
  bits_t keys[CENSUS];
  uint times[CENSUS], size;
} census_t;

#define HASH_BITS (DIGIT_BITS > 7 ? DIGIT_BITS : 7)
#define HASH(key) ((uint)((key) * (bits_t)0x9e3779b97f4a7c15 >> 8 * sizeof(bits_t) - HASH_BITS))

// Returns its size.
INLINE uint take_census(const env_t* env, side_t side, long from, long to,
                        global census_t* census) {
  // A free slot holds the first key, which never looks beyond its own.
  const bits_t first = KEY_AT(side, from);
  bits_t keys[1 << HASH_BITS];
  uint times[1 << HASH_BITS], taken[CENSUS] = {HASH(first)}, size = 1;
  PLAIN for (uint slot = 0; slot < 1 << HASH_BITS; ++slot) keys[slot] = first, times[slot] = 0;
  times[HASH(first)] = 1;
  for (long i = from + 1; i < to; ++i) {
    const bits_t key = KEY_AT(side, i);
    uint slot = HASH(key);
    for (uint probes = 0; keys[slot] != key; ++probes) {
      if (probes > 6) return 0;  // digits are then quicker
      if (times[slot] != 0) slot = (slot + 1) % (1 << HASH_BITS);
      else if (size == CENSUS) return 0;
      else keys[taken[size++] = slot] = key;
    }
    ++times[slot];
  }
  PLAIN for (uint i = 0; i < size; ++i) {
    census->keys[i] = keys[taken[i]];
    census->times[i] = times[taken[i]];
  }
  return size;
}

// Digits are counted in any case, since the segment's other pieces may have no census.
INLINE void count_keys(const env_t* env, side_t side, long from, long to, digit_t digit,
                       global census_t* census, global uint* counts) {
  census->size = !TIES_DIFFER && digit.rest != 0 ? take_census(env, side, from, to, census) : 0;
  count_digits(env, side, from, census->size != 0 ? from : to, digit, counts);
  PLAIN for (uint i = 0; i < census->size; ++i) {
    counts[digit_of(digit, census->keys[i])] += census->times[i];
  }
}
)CL"};

}  // namespace upsweep::detail::kernels
