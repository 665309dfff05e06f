// Sorts a leaf: a run of items that fits a CPU's cache.
//
// Two passes order it by its two leading digits. That leaves few neighbours out of order, however
// wide the keys are, and only the runs around those are sorted further.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file radix_serial_leaf{"radix_serial_leaf.hpp", __LINE__, R"CL(
#define LEAF_DIGIT_BITS 11
#define FEW 32    // items that are sorted by insertion
#define DEPTH 10  // of runs within runs, each of which takes 8 bits or more off the keys

INLINE void insertion_sort(const env_t* env, side_t items, long count) {
  for (long i = 1; i < count; ++i) {
    const item_t item = items[i];
    const bits_t key = bits_of(env, item);
    long at = i;
    for (; at > 0 && key < bits_of(env, items[at - 1]); --at) items[at] = items[at - 1];
    items[at] = item;
  }
}

INLINE void move_by_digit(const env_t* env, side_t from, side_t to, long count, digit_t digit,
                          uint* counts) {
  for (uint value = 0, total = 0; value <= digit.mask; ++value) {
    const uint here = counts[value];
    counts[value] = total;
    total += here;
  }
  _Pragma("unroll 4") for (long i = 0; i < count; ++i) {
    const item_t item = from[i];
    const uint place = counts[digit_of(digit, bits_of(env, item))]++;
    // A projection may have changed its answer since the count.
    to[TIES_DIFFER ? min(place, (uint)count - 1) : place] = item;
  }
}

// Returns the number of low bits that are still out of order.
INLINE uint sort_by_leading_digits(const env_t* env, side_t items, side_t spare, long count) {
  if (count <= FEW) {
    insertion_sort(env, items, count);
    return 0;
  }
  const survey_t keys = survey_keys(env, items, 0, count);
  if (!keys.falls) return 0;
  const int bits = min(width_of(count) - 2, LEAF_DIGIT_BITS);
  const digit_t high = leading_digit(keys, bits), low = next_digit(high, bits);
  uint high_counts[1 << LEAF_DIGIT_BITS], low_counts[1 << LEAF_DIGIT_BITS];
  for (uint value = 0; value <= high.mask; ++value) high_counts[value] = 0;
  for (uint value = 0; value <= low.mask; ++value) low_counts[value] = 0;
  if (high.rest == 0) {
    for (long i = 0; i < count; ++i) {
      const item_t item = items[i];
      ++high_counts[digit_of(high, bits_of(env, item))];
      spare[i] = item;
    }
  } else {
    _Pragma("unroll 4") for (long i = 0; i < count; ++i) {
      const bits_t key = bits_of(env, items[i]);
      ++high_counts[digit_of(high, key)];
      ++low_counts[digit_of(low, key)];
    }
    move_by_digit(env, items, spare, count, low, low_counts);
  }
  move_by_digit(env, spare, items, count, high, high_counts);
  return low.rest != 0 ? low.shift : 0;
}

// The first position after `at` whose key is less than the one before it, or `end`.
INLINE long next_fall(const env_t* env, side_t items, long at, long end) {
  while (++at < end && bits_of(env, items[at]) >= bits_of(env, items[at - 1])) {}
  return min(at, end);
}

INLINE void sort_in_cache(const env_t* env, side_t items, side_t spare, long count) {
  // The runs around the current one, each in order but for its `low_bits`.
  struct { long end; uint low_bits; } outer[DEPTH];
  int depth = 0;
  for (long from = 0, to = count;;) {
    const uint low_bits = sort_by_leading_digits(env, items + from, spare, to - from);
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
#define PREFIX(i) (bits_of(env, items[i]) >> shift)
    const bits_t prefix = PREFIX(fall);
    for (from = fall - 1; from > done && PREFIX(from - 1) == prefix;) --from;
    for (to = fall + 1; to < outer[depth - 1].end && PREFIX(to) == prefix;) ++to;
  }
}

// Writes the copy's items from `from` to `to` to the range.
INLINE void write_back(const env_t* env, side_t copy, long from, long to, bool streams) {
  long i = from;
  if (streams) {
    for (; i < min(to, from + CHUNK) && !output_aligned(env, i); ++i) output_put(env, i, copy[i]);
    for (; i + CHUNK <= to && output_aligned(env, i); i += CHUNK) {
      item_t chunk[CHUNK];
      FOR_CHUNK(j) chunk[j] = copy[i + j];
      output_put_chunk(env, i, STREAMED, chunk);
    }
  }
  for (; i < to; ++i) output_put(env, i, copy[i]);
}

typedef struct {
  long from;
  uint count, is_in_copy;
} leaf_t;

INLINE void sort_leaf(const env_t* env, leaf_t leaf, side_t copy, side_t spare, bool streams) {
  const long to = leaf.from + leaf.count;
  if (!leaf.is_in_copy) {
    for (long i = leaf.from; i < to; ++i) copy[i] = input_at(env, i);
  }
  sort_in_cache(env, copy + leaf.from, spare, leaf.count);
  write_back(env, copy, leaf.from, to, streams && leaf.is_in_copy);
}
)CL"};

}  // namespace upsweep::detail::kernels
