#include "sorted_answers.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <memory>
#include <utility>

#include "cases/sorting.hpp"
#include "host_library.hpp"
#include "parallel.hpp"

namespace bench {
namespace {

template <class T>
using block = std::unique_ptr<T[], void (*)(void*)>;

template <class T>
block<T> block_of(std::size_t n) {
  return {static_cast<T*>(allocate(in_huge_pages(n * sizeof(T)))), std::free};
}

template <class T>
block<T> copy_of(const T* first, std::size_t n) {
  block<T> copy = block_of<T>(n);
  for_each_index(n, [&](std::size_t i) { copy[i] = first[i]; });
  return copy;
}

// An unsigned integer in the same order as `x`. No input has a NaN or a negative zero.
template <class T>
auto rank_of(T x) {
  if constexpr (std::is_floating_point_v<T>) {
    const auto bits = std::bit_cast<std::conditional_t<sizeof(T) == 4, u32, u64>>(x);
    return x < 0 ? ~bits : bits | std::bit_cast<decltype(bits)>(T{-0.0});
  } else {
    return x;
  }
}

// A stable counting sort.
template <class T, class Byte>
void distribute(const T* from, std::size_t n, T* to, Byte byte) {
  const std::size_t share = thread_share(n);
  std::vector<std::array<std::size_t, 256>> counts(n / share + 1);
  in_parallel(n, [&](std::size_t begin, std::size_t count) {
    auto& own = counts[begin / share];
    std::for_each_n(from + begin, count, [&](const T& x) { ++own[byte(x)]; });
  });
  std::size_t total = 0;
  for (std::size_t value = 0; value < 256; ++value) {
    for (auto& own : counts) total += std::exchange(own[value], total);
  }
  in_parallel(n, [&](std::size_t begin, std::size_t count) {
    auto next = counts[begin / share];
    std::for_each_n(from + begin, count, [&](const T& x) { to[next[byte(x)]++] = x; });
  });
}

template <class T, class Rank>
void sort_by(T* first, std::size_t n, Rank rank) {
  if (n < 1 << 16) return void(std::ranges::stable_sort(first, first + n, {}, rank));
  const block<T> spare = block_of<T>(n);
  T *from = first, *to = spare.get();
  for (std::size_t shift = 0; shift < 8 * sizeof(rank(*first)); shift += 8) {
    distribute(from, n, to, [=](const T& x) { return static_cast<u8>(rank(x) >> shift); });
    std::swap(from, to);
  }
  if (from != first) for_each_index(n, [=](std::size_t i) { first[i] = from[i]; });
}

// Each thread takes the segments that start in its share of the elements.
template <class Work>
void for_each_segment(const u32* offsets, const u32* last, Work work) {
  in_parallel(last[-1], [=](std::size_t begin, std::size_t count) {
    for (auto at = std::lower_bound(offsets, last, begin); *at < begin + count; ++at) {
      work(at[0], at[1]);
    }
  });
}

struct answers : host_library {
  using host_library::host_library;

  template <class T>
  static void sort(T* first, T* last, less_in_c = {}) {
    sort_by(first, last - first, [](T x) { return rank_of(x); });
  }

  static void sort(u32* first, u32* last, greater) {
    sort_by(first, last - first, std::bit_not<u32>{});
  }

  static void sort_by_x(struct12* first, struct12* last) {
    sort_by(first, last - first, [](const struct12& s) { return s.x; });
  }

  template <class Key, class Value>
  static void sort_by_key(Key* keys, Key* last, Value* values, less_in_c = {}) {
    using item = std::pair<Key, Value>;
    const std::size_t n = last - keys;
    const auto sort_through = [=](item* items) {
      for_each_index(n, [=](std::size_t i) { items[i] = {keys[i], values[i]}; });
      sort_by(items, n, [](const item& x) { return rank_of(x.first); });
      for_each_index(n, [=](std::size_t i) { std::tie(keys[i], values[i]) = items[i]; });
    };
    sort_through(n < 1 << 16 ? std::vector<item>(n).data() : block_of<item>(n).get());
  }

  static u32* argsort(float* first, float* last, u32* out) {
    const std::size_t n = last - first;
    const block<float> keys = copy_of(first, n);
    for_each_index(n, [=](std::size_t i) { out[i] = i; });
    sort_by_key(keys.get(), keys.get() + n, out);
    return out + n;
  }

  static void segmented_sort(u32* keys, u32* offsets, u32* last) {
    for_each_segment(offsets, last, [=](u32 from, u32 to) { sort(keys + from, keys + to); });
  }

  static void segmented_sort_by_key(u32* keys, u32* values, u32* offsets, u32* last) {
    for_each_segment(offsets, last,
                     [=](u32 from, u32 to) { sort_by_key(keys + from, keys + to, values + from); });
  }

  static void nth_element(u32* first, u32*, u32* last) { sort(first, last); }
  static void partial_sort(u32* first, u32*, u32* last) { sort(first, last); }

  template <class T>
  static block<T> sorted(const T* first, const T* last) {
    block<T> copy = copy_of(first, last - first);
    sort(copy.get(), copy.get() + (last - first));
    return copy;
  }

  static u32* partial_sort_copy(u32* first, u32* last, u32* out, u32* out_last) {
    return std::copy_n(sorted(first, last).get(), out_last - out, out);
  }

  template <class T>
  static T* top_k(T* first, T* last, std::size_t k, T* out) {
    return std::copy_n(std::reverse_iterator(sorted(first, last).get() + (last - first)), k, out);
  }

  static bool is_permutation(u32* first, u32* last, u32* second, u32* second_last) {
    const block<u32> left = sorted(first, last), right = sorted(second, second_last);
    return std::equal(left.get(), left.get() + (last - first), right.get());
  }
};

}  // namespace

implementation sorted_answers(host_data& host) {
  case_table<answers> table{answers(host), &host};
  add_sorting(table);
  return {"answers", std::make_shared<host_memory>(host), std::move(table.cases)};
}

void sort_words(u32* first, u32* last) { answers::sort(first, last); }

}  // namespace bench
