// The arrays that every case and implementation shares. C++17, for nvcc.
#pragma once

#include <array>
#include <cstddef>
#include <cstdlib>
#include <memory>

namespace bench {

/// The floating-point inputs are small integers around zero. Their sums are exact in any order, so
/// every result can be compared byte for byte.
enum class array {
  bits,  // random, and read as any integer or struct
  floats,
  more_floats,
  doubles,
  flags,  // bytes that start segments of 64 on average
  keys,   // u32, with the same segments as `flags`
  all_flags,
  no_flags,
  output,
  expected,
  count
};

template <class T>
class per_array {
 public:
  T& operator[](array which) { return values_[static_cast<std::size_t>(which)]; }

 private:
  std::array<T, static_cast<std::size_t>(array::count)> values_{};
};

/// The host's arrays, each generated when it is first used.
class host_data {
 public:
  /// Makes room for `largest` elements of four bytes, and `untuned_bytes` of doubles.
  host_data(std::size_t largest, std::size_t untuned_bytes)
      : largest_(largest), untuned_bytes_(untuned_bytes) {}

  template <class T>
  T* get(array which) {
    if (!arrays_[which]) generate(which);
    return static_cast<T*>(arrays_[which].get());
  }

  std::size_t bytes(array which) const;

  /// Sets the first `bytes` of an array to `blank`.
  void clear(array which, std::size_t bytes);
  bool output_is_expected(std::size_t bytes);

  /// What an output holds before a verified call, so that a stale result cannot pass.
  static constexpr unsigned char blank = 0xa5;

 private:
  struct free_memory {
    void operator()(void* memory) const { std::free(memory); }
  };

  void generate(array which);

  std::size_t largest_;
  std::size_t untuned_bytes_;
  per_array<std::unique_ptr<void, free_memory>> arrays_;
};

}  // namespace bench
