// Sorts a leaf: a run of items that fits a CPU's cache.
//
// Two passes order it by its two leading digits. That leaves few neighbours out of order, however
// wide the keys are, and only the runs around those are sorted further.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file radix_serial_leaf{"radix_serial_leaf.hpp", __LINE__, R"CL(
#define LEAF_DIGIT_BITS (DIGIT_BITS > 5 ? DIGIT_BITS + 1 : 6)
#define FEW 32    // items that are sorted by insertion
#define DEPTH 10  // of runs within runs, each of which takes more than 8 bits off the keys
#define KEY(i) bits_of(env, items[i])

INLINE void insertion_sort(const env_t* env, global item_t* items, long count) {
  for (long i = 1; i < count; ++i) {
    const item_t item = items[i];
    const bits_t key = bits_of(env, item);
    long at = i;
    for (; at > 0 && key < KEY(at - 1); --at) items[at] = items[at - 1];
    items[at] = item;
  }
}

// Turns the counts of the digit's values into their first places.
INLINE void sum_counts(uint* counts, digit_t digit) {
  PLAIN for (uint at = 0, total = 0; at <= digit.mask / 8; ++at) {
    const uint8 own = vload8(at, counts);
    uint8 sums = own + (uint8)(0, own.s0123, own.s456);
    sums += (uint8)(0, 0, sums.s0123, sums.s45);
    sums += (uint8)((uint4)0, sums.s0123);
    vstore8(total + sums - own, at, counts);
    total += sums.s7;
  }
}

INLINE void move_by_digit(const env_t* env, global item_t* from, global item_t* to, long count,
                          digit_t digit, uint* counts) {
  sum_counts(counts, digit);
  FOR_BLOCKS(at, size, 0, count) {
    uint digits[BLOCK];
    find_digits(env, IN_COPY(from), at, size, digit, digits);
    FOR_BLOCK(i, size) {
      const uint place = counts[digits[i]]++, last = count - 1;
      // A projection may have changed its answer since the count.
      to[TIES_DIFFER && place > last ? last : place] = from[at + i];
    }
  }
}

// Returns the number of low bits that are still out of order.
INLINE uint sort_by_leading_digits(const env_t* env, global item_t* items, global item_t* spare,
                                   long count) {
  const survey_t keys = survey_keys(env, IN_COPY(items), 0, count);
  if (keys.falls == 0) return 0;
  if (keys.falls == count - 1) {
    for (long i = 0; i < count; ++i) spare[i] = items[i];
    for (long i = 0; i < count; ++i) items[i] = spare[count - 1 - i];
    return 0;
  }
  // One digit may be a little wider than two. Two share the bits, since a narrow one is slow.
  const int width = width_of(keys.most - keys.least) - trailing_zeros(keys.varying);
  const int most = min(width_of(count), LEAF_DIGIT_BITS);
  const int bits = width <= most + 1 ? most + 1 : min(width / 2 + 1, most);
  const digit_t high = leading_digit(keys, bits), low = next_digit(high, min(bits, most));

  uint high_counts[2 << LEAF_DIGIT_BITS], low_counts[1 << LEAF_DIGIT_BITS];
  for (uint at = 0; at <= high.mask / 8; ++at) vstore8((uint8)0, at, high_counts);
  for (uint at = 0; at <= low.mask / 8; ++at) vstore8((uint8)0, at, low_counts);
  FOR_BLOCKS(at, size, 0, count) {
    uint highs[BLOCK], lows[BLOCK];
    find_digits(env, IN_COPY(items), at, size, high, highs);
    if (high.rest == 0) {
      FOR_BLOCK(i, size) ++high_counts[highs[i]], spare[at + i] = items[at + i];
    } else {
      find_digits(env, IN_COPY(items), at, size, low, lows);
      FOR_BLOCK(i, size) ++high_counts[highs[i]], ++low_counts[lows[i]];
    }
  }
  PLAIN for (int is_high = high.rest == 0; is_high < 2; ++is_high) {
    move_by_digit(env, is_high ? spare : items, is_high ? items : spare, count,
                  is_high ? high : low, is_high ? high_counts : low_counts);
  }
  return low.rest != 0 ? low.shift : 0;
}

// The first position after `at` whose key is less than the one before it, or `end`.
INLINE long next_fall(const env_t* env, global item_t* items, long at, long end) {
  for (; at + 32 < end; at += 32) {
    uint falls = 0;
    WIDE ROLLED for (uint j = 0; j < 32; ++j) {
      falls |= (uint)(KEY(at + j + 1) < KEY(at + j)) << j;
    }
    if (falls != 0) return at + 32 - clz(falls & -falls);
  }
  while (++at < end && KEY(at) >= KEY(at - 1)) {}
  return min(at, end);
}

INLINE void sort_in_cache(const env_t* env, global item_t* items, global item_t* spare,
                          long count) {
  struct { long end; uint low_bits; } outer[DEPTH];  // runs in order but for their low bits
  int depth = 0;
  for (long from = 0, to = count;;) {
    uint low_bits = 0;
    if (to - from <= FEW) {
      insertion_sort(env, items + from, to - from);
    } else {
      low_bits = sort_by_leading_digits(env, items + from, spare, to - from);
    }
    long done = to, fall;
    if (low_bits != 0 && depth < DEPTH) {
      outer[depth].end = to;
      outer[depth++].low_bits = low_bits;
      done = from;
    }
    for (;; done = fall, --depth) {
      if (depth == 0) return;
      fall = next_fall(env, items, done, outer[depth - 1].end);
      if (fall < outer[depth - 1].end) break;
    }
    const uint shift = outer[depth - 1].low_bits;
    const bits_t prefix = KEY(fall) >> shift;
    for (from = fall - 1; from > done && KEY(from - 1) >> shift == prefix;) --from;
    for (to = fall + 1; to < outer[depth - 1].end && KEY(to) >> shift == prefix;) ++to;
  }
}

typedef struct {
  long from;
  uint count, is_in_copy;
} leaf_t;

// A leaf that was read from the range is written back to the cache that it is in.
APART void sort_leaf(const env_t state, leaf_t leaf, global item_t* copy, global item_t* spare) {
  const env_t* env = &state;
  const long from = leaf.from, to = from + leaf.count;
  if (!leaf.is_in_copy) {
    for (long i = from; i < to; ++i) copy[i] = input_at(env, i);
  }
  sort_in_cache(env, copy + from, spare, leaf.count);
  write_range(env, copy + from, 1, from, to, leaf.is_in_copy);
}
)CL"};

}  // namespace upsweep::detail::kernels
