// The arrays that every case and implementation shares. C++17, for nvcc.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <memory>

namespace bench {

/// Elements are `u32` unless stated. The floating-point inputs that get summed are small integers
/// around zero. Their sums are exact in any order, so results can be compared byte for byte.
enum class array {
  bits,       // random odd words, read as any integer or struct
  same_bits,  // equal to `bits`
  digits,     // random, below 16
  floats,
  more_floats,
  doubles,
  halves,
  zeros,
  ascending,  // 0, 1, 2...
  descending,
  evens,          // 0, 2, 4...
  shuffle,        // each index below n once, with neighbours far apart
  flags,          // bytes that start segments of 64 on average
  all_flags,      // bytes
  keys,           // with the same segments as `flags`
  short_keys,     // in runs of 2 on average
  sorted,         // one in eight is a duplicate
  more_sorted,    // has half the values of `sorted`
  sparse_sorted,  // climbs a thousand times as fast as `sorted`
  sorted_u64,
  more_sorted_u64,
  offsets_4,  // from 0 to n, around segments of this mean length
  offsets_64,
  offsets_4096,
  offsets_zipf,  // one length in k is k or more
  offsets_huge,  // around eight segments or so
  uniform,       // random words, read as any integer or struct
  few_values,    // 16 random words
  clustered,     // random words & 0xffff003f
  sparse_bits,   // one bit in eight is set
  nine_digits,   // random, below 10^9
  zipf,          // the value k has a frequency of 1/k
  zipf_u64,      // as frequent as those, but spread over all 64 bits
  fractions,     // floats, uniform in [0, 1)
  normal_floats,
  normal_doubles,
  more_doubles,
  factors,  // floats: 3, 4, 5...
  edges,    // floats that rise from 0, ever faster, to reach 1 in 256 steps
  output,
  second_output,
  count
};

constexpr bool is_offsets(array which) {
  return which >= array::offsets_4 && which <= array::offsets_huge;
}

constexpr bool is_output(array which) { return which >= array::output; }

inline bool is_near(double value, double expected, double tolerance) {
  return std::abs(value - expected) <= tolerance * std::abs(expected);
}

template <class T>
class per_array {
 public:
  T& operator[](array which) { return values_[static_cast<std::size_t>(which)]; }

 private:
  std::array<T, static_cast<std::size_t>(array::count)> values_{};
};

/// The host's arrays, each generated no larger than the cases so far have needed.
class host_data {
 public:
  /// Makes an array fit for a case of `n` elements that reaches `bytes` into it.
  void reserve(array which, std::size_t bytes, std::size_t n);

  void* get(array which) { return arrays_[which].memory.get(); }
  std::size_t bytes(array which) { return arrays_[which].bytes; }
  /// Changes whenever the array is generated anew, which makes a device's copy stale.
  int version(array which) { return arrays_[which].version; }
  std::size_t offset_count(array which) { return arrays_[which].offset_count; }

  /// Sets the first `bytes` of an output to `blank`.
  void clear(array which, std::size_t bytes);
  /// Takes the first `bytes` of an output as the right answer.
  void expect(array which, std::size_t bytes);
  std::size_t expected_bytes(array which) { return arrays_[which].expected_bytes; }
  /// With a tolerance, the output is read as floats.
  bool is_as_expected(array which, double tolerance);

  /// What an output holds before a verified call, so that a stale result cannot pass.
  static constexpr unsigned char blank = 0xa5;

 private:
  struct free_memory {
    void operator()(void* memory) const { std::free(memory); }
  };

  struct entry {
    std::unique_ptr<void, free_memory> memory, expected;
    std::size_t bytes = 0, expected_bytes = 0, n = 0, offset_count = 0;
    int version = 0;
  };

  per_array<entry> arrays_;
};

}  // namespace bench
