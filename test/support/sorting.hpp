// Distributions of keys, and checks of a sort against std::stable_sort.
#pragma once

#include <bit>
#include <span>

#include "support/sequences.hpp"

/// What key `i` of `n` is made from. `max` has a 1 for each of the key's bits.
struct draw {
  ulong_ bits, i, n, max;

  bool is_last() const { return i + 1 == n; }
  ulong_ top_bit() const { return max / 2 + 1; }
  /// One of `count` values that lie evenly over all keys.
  ulong_ one_of(ulong_ count) const { return bits % count * (max / count); }
  /// The ends of the signed and unsigned ranges. As floats: zeros, denormals and NaNs.
  ulong_ extreme() const { return bits % 2 * top_bit() + bits / 2 % 4 - 2; }
};

/// A key takes the low bits of `key`'s result.
struct shape {
  const char* name;
  ulong_ (*key)(draw);
};

inline ulong_ scrambled(ulong_ x) { return (x + 1) * 0x9e3779b97f4a7c15; }

inline constexpr shape uniform_shape{"uniform", [](draw d) { return d.bits; }};
inline constexpr shape few_values_shape{"few values",
                                        [](draw d) { return scrambled(d.bits % 40); }};
inline constexpr shape extremes_shape{"extremes", [](draw d) { return d.extreme(); }};

inline constexpr shape common_shapes[] = {
    uniform_shape,
    few_values_shape,
    extremes_shape,
    {"equal", [](draw) -> ulong_ { return 7; }},
    {"sorted", [](draw d) { return d.i; }},
    {"sorted with ties", [](draw d) { return d.i / 3; }},
    {"reversed", [](draw d) { return d.n - d.i; }},
    {"reversed with ties", [](draw d) { return (d.n - d.i) / 2; }},
    {"sorted halves", [](draw d) { return d.i % (d.n / 2 + 1); }},
    {"around zero", [](draw d) { return (d.bits % 7 - 3) * 16 + 5; }},
    {"few values at first", [](draw d) { return scrambled(d.i < d.n / 2 ? d.bits % 3 : d.bits); }},
    {"gaps", [](draw d) { return d.bits & 0xe0000003'c000003f; }},
    {"clusters", [](draw d) { return scrambled(d.bits % 3) + (d.bits >> 52); }},
    {"Zipf", [](draw d) { return (d.bits >> 33) >> d.bits % 31; }},
    // Every digit sets only a few keys apart from the rest.
    {"every round", [](draw d) { return d.i % 16 ? d.bits >> 62 : d.bits >> d.bits % 64; }},
    {"every round, from above",
     [](draw d) { return ~(d.i % 16 ? d.bits >> 62 : d.bits >> d.bits % 64); }},
};

template <class T>
inline constexpr bool is_float = std::is_floating_point_v<T> || std::is_same_v<T, us::half>;

template <class T>
using word_for = std::conditional_t<
    sizeof(T) == 1, uchar_,
    std::conditional_t<sizeof(T) == 2, ushort_, std::conditional_t<sizeof(T) == 4, uint_, ulong_>>>;

template <class T>
std::vector<T> keys_of(const shape& wanted, std::size_t n, ulong_ seed = 0) {
  constexpr ulong_ max = std::is_same_v<T, bool> ? 1 : std::numeric_limits<word_for<T>>::max();
  std::mt19937_64 random(n + seed);
  std::vector<T> keys(n);
  for (std::size_t i = 0; i < n; ++i) {
    keys[i] = std::bit_cast<T>(static_cast<word_for<T>>(wanted.key({random(), i, n, max}) & max));
  }
  return keys;
}

inline std::vector<uint_> positions(std::size_t n) {
  std::vector<uint_> all(n);
  std::iota(all.data(), all.data() + n, 0);
  return all;
}

template <class T>
std::vector<T> permuted(const std::vector<T>& values, const std::vector<uint_>& order) {
  return mapped<T>(order, [&](uint_ from) { return values[from]; });
}

/// The positions of `keys` after std::stable_sort of each segment, with NaNs as the greatest.
template <class Wide>
std::vector<uint_> order_by_segment(const std::vector<Wide>& keys, const std::vector<int>& offsets,
                                    bool descending) {
  const auto precedes = [key = keys.data(), descending](uint_ i, uint_ j) {
    const Wide a = key[descending ? j : i], b = key[descending ? i : j];
    if constexpr (is_float<Wide>) return !std::isnan(a) && (std::isnan(b) || a < b);
    return a < b;
  };
  std::vector<uint_> order = positions(keys.size());
  for (std::size_t s = 1; s < offsets.size(); ++s) {
    std::stable_sort(order.data() + offsets[s - 1], order.data() + offsets[s], precedes);
  }
  return order;
}

/// The same for one segment. Keys are widened, so that std::stable_sort is compiled few times.
template <class T, class Compare = std::less<>>
std::vector<uint_> stable_order(const std::vector<T>& keys, Compare /*compare*/ = {}) {
  static_assert(std::is_same_v<Compare, std::less<>> || std::is_same_v<Compare, std::greater<>>);
  using wide = std::conditional_t<is_float<T>, double,
                                  std::conditional_t<std::is_unsigned_v<T>, ulong_, us::long_>>;
  return order_by_segment(mapped<wide>(keys, [](T key) { return static_cast<wide>(key); }),
                          {0, static_cast<int>(keys.size())},
                          std::is_same_v<Compare, std::greater<>>);
}

/// Whether `actual` is `input` in this `order`. Floats are compared by their bits.
template <class T>
testing::AssertionResult is_in_order(const std::vector<T>& actual, const std::vector<T>& input,
                                     const std::vector<uint_>& order) {
  if constexpr (is_float<T>) {
    const auto bits = [](T x) { return std::bit_cast<word_for<T>>(x); };
    return is_in_order(mapped<word_for<T>>(actual, bits), mapped<word_for<T>>(input, bits), order);
  } else {
    if (actual.size() != order.size()) return testing::AssertionFailure() << "the sizes differ";
    return begins(actual, permuted(input, order));
  }
}

template <class T, class Compare = std::less<>>
testing::AssertionResult sorts(const std::vector<T>& keys, Compare compare = {}) {
  const guarded<T> range(keys, keys.size(), keys.size() % 5);
  us::sort(range.begin(), range.end(), compare);
  return is_in_order(range.values(), keys, stable_order(keys, compare));
}

template <class T, class Value, class Compare = std::less<>>
testing::AssertionResult sorts_by_key(const std::vector<T>& keys, const std::vector<Value>& values,
                                      Compare compare = {}) {
  const guarded<T> key_range(keys, keys.size(), keys.size() % 5);
  const guarded<Value> value_range(values, keys.size(), keys.size() % 3);
  us::sort_by_key(key_range.begin(), key_range.end(), value_range.begin(), compare);
  const auto order = stable_order(keys, compare);
  if (auto same = is_in_order(key_range.values(), keys, order); !same) return same << " (keys)";
  return is_in_order(value_range.values(), values, order) << " (values)";
}

inline bool on_gpu() { return (us::system::default_device().type() & us::device::gpu) != 0; }

/// Sizes on and next to some `multiples` of a policy's tile, for items of this size.
inline std::vector<std::size_t> around_tiles(us::tile_policy us::tuning::*member,
                                             std::size_t item_bytes,
                                             std::initializer_list<std::size_t> multiples) {
  const us::tuning tuned = us::get_tuning(us::system::default_queue());
  const us::tile_policy& policy = tuned.*member;
  std::size_t rows = std::max<std::size_t>(policy.item_bytes / item_bytes, 1);
  const bool is_merged =
      member != &us::tuning::radix_sort && member != &us::tuning::wide_radix_sort;
  if (is_merged && !tuned.serial) rows = (rows - 1) | 1;
  std::vector<std::size_t> sizes;
  for (const std::size_t multiple : multiples) {
    const std::size_t size = multiple * policy.group_size * rows;
    sizes.insert(sizes.end(), {size - 1, size, size + 1});
  }
  return sizes;
}

/// Comparisons of the keys of `tagged` values. Only the first is a strict weak order.
enum class comparison { by_key, or_equal, always, erratic, floats_with_nans };
inline constexpr comparison broken_comparisons[] = {
    comparison::or_equal, comparison::always, comparison::erratic, comparison::floats_with_nans};

/// The choice is a kernel argument, so one kernel serves them all.
inline auto comparing(comparison chosen) {
  const int choice = static_cast<int>(chosen);
  UPSWEEP_CLOSURE(bool, compare_keys, (ulong_ a, ulong_ b), (choice), {
    const uint x = a >> 32, y = b >> 32;
    if (choice == 0) return x < y;
    if (choice == 1) return x <= y;
    if (choice == 2) return true;
    if (choice == 3) return ((a * 31 + b) * 0x9e3779b97f4a7c15UL >> 40 & 1) != 0;
    return as_float(x) < as_float(y);
  });
  return compare_keys;  // NOLINT(performance-no-automatic-move): the macro makes it const
}

/// Tagged keys that have many ties and, as floats, many NaNs.
inline std::vector<ulong_> tagged_floats(std::size_t n) {
  return tagged(converted<int>(bits_of(awkward_floats(n))));
}

/// Whether `actual` has each of the `tagged` values in `input` once.
inline testing::AssertionResult is_permutation_of(const std::vector<ulong_>& actual,
                                                  const std::vector<ulong_>& input) {
  std::vector<ulong_> by_tag(input.size());
  for (const ulong_ value : actual) {
    const uint_ origin = ~static_cast<uint_>(value);
    if (origin >= input.size()) return testing::AssertionFailure() << value << " is new";
    by_tag[origin] = value;
  }
  return begins(by_tag, input) << " (0 if it is lost)";
}
