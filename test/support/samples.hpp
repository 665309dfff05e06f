// Element types, operators and seeded values that the suites share.
#pragma once

#include <cstdint>
#include <cstring>
#include <random>
#include <upsweep/upsweep.hpp>
#include <vector>

namespace us = upsweep;
using namespace us::placeholders;
using us::uchar_;
using us::uint_;
using us::ulong_;
using us::ushort_;

/// The map `x -> scale * x + shift`. 8 bytes.
struct affine {
  uint_ scale, shift;
  bool operator==(const affine&) const = default;
};
UPSWEEP_ADAPT_STRUCT(affine, affine, (scale, shift))

/// 12 bytes.
struct nested {
  uchar_ tag;
  affine map;
  bool operator==(const nested&) const = default;
};
UPSWEEP_ADAPT_STRUCT(nested, nested, (tag, map))

/// 24 bytes, with a gap in the middle and at the end.
struct padded {
  uchar_ first;
  ulong_ sum;
  ushort_ last;
  bool operator==(const padded&) const = default;
};
UPSWEEP_ADAPT_STRUCT(padded, padded, (first, sum, last))

/// 7 bytes.
struct [[gnu::packed]] tight {
  uchar_ first;
  uint_ sum;
  ushort_ last;
  bool operator==(const tight&) const = default;
};
UPSWEEP_ADAPT_STRUCT(tight, tight, (first, sum, last))

/// Five affine maps. 40 bytes.
struct bundle {
  uint_ maps[5][2];
  bool operator==(const bundle& other) const {
    return std::memcmp(maps, other.maps, sizeof(maps)) == 0;
  }
};
UPSWEEP_ADAPT_STRUCT(bundle, bundle, (maps))

/// An operator that is associative but not commutative, with one body for the host and the device.
template <class T>
struct chain;

#define DEFINE_CHAIN(T, ...)                                                          \
  template <>                                                                         \
  struct chain<T> {                                                                   \
    static T on_host(T a, T b) __VA_ARGS__ static us::function<T(T, T)> on_device() { \
      UPSWEEP_FUNCTION(T, chained, (T a, T b), __VA_ARGS__);                          \
      return us::function<T(T, T)>(chained);                                          \
    }                                                                                 \
  };

DEFINE_CHAIN(affine, {
  b.shift += b.scale * a.shift;
  b.scale *= a.scale;
  return b;
})
DEFINE_CHAIN(nested, {
  b.map.shift += b.map.scale * a.map.shift;
  b.map.scale *= a.map.scale;
  b.tag = a.tag;
  return b;
})
DEFINE_CHAIN(padded, {
  a.sum += b.sum;
  a.last = b.last;
  return a;
})
DEFINE_CHAIN(tight, {
  a.sum += b.sum;
  a.last = b.last;
  return a;
})
DEFINE_CHAIN(bundle, {
  for (int i = 0; i < 5; ++i) {
    b.maps[i][1] += b.maps[i][0] * a.maps[i][1];
    b.maps[i][0] *= a.maps[i][0];
  }
  return b;
})
#undef DEFINE_CHAIN

/// Associative but not commutative, on the host and traced.
inline constexpr auto last_non_zero = [](auto a, auto b) { return us::select(b != 0, b, a); };

/// Signed and floating-point values are small integers, so their sums are exact in any order.
/// Scales are odd, so no product of them forgets an element.
template <class T>
T random_value(std::minstd_rand& random) {
  const auto odd = [&] { return static_cast<uint_>(random() | 1); };
  if constexpr (std::is_same_v<T, bool>) {
    return random() % 2 == 0;
  } else if constexpr (std::is_unsigned_v<T>) {
    return static_cast<T>(random() * 0x9e3779b97f4a7c15 >> 7);
  } else if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, us::half>) {
    return static_cast<T>(static_cast<float>(random() % 17) - 8);
  } else if constexpr (std::is_same_v<T, affine>) {
    return {odd(), static_cast<uint_>(random())};
  } else if constexpr (std::is_same_v<T, nested>) {
    return {random_value<uchar_>(random), random_value<affine>(random)};
  } else if constexpr (std::is_same_v<T, padded> || std::is_same_v<T, tight>) {
    return {random_value<uchar_>(random), odd(), random_value<ushort_>(random)};
  } else {
    T made{};
    if constexpr (std::is_same_v<T, bundle>) {
      for (auto& map : made.maps) map[0] = odd(), map[1] = odd();
    } else if constexpr (us::detail::is_vector_type<T>) {
      for (std::size_t i = 0; i < T::size(); ++i) {
        made[i] = random_value<typename T::scalar_type>(random);
      }
    } else {
      std::apply([&]<class... Ts>(Ts&... each) { ((each = random_value<Ts>(random)), ...); }, made);
    }
    return made;
  }
}

template <class T>
std::vector<T> random_values(std::size_t count, unsigned seed = 1) {
  std::minstd_rand random(seed);
  std::vector<T> values(count);
  for (std::size_t i = 0; i < count; ++i) values[i] = random_value<T>(random);
  return values;
}

template <class To, class From>
std::vector<To> converted(const std::vector<From>& values) {
  return std::vector<To>(values.begin(), values.end());
}

/// `function` of each value, on the host.
template <class Result, class T, class Function>
std::vector<Result> mapped(const std::vector<T>& values, Function function) {
  std::vector<Result> results(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) results[i] = function(values[i]);
  return results;
}

/// The serial inclusive scan, with totals of type `Total`.
template <class Total, class T, class Op = std::plus<>>
std::vector<Total> running_totals(const std::vector<T>& values, Op op = {}) {
  std::vector<Total> totals = converted<Total>(values);
  for (std::size_t i = 1; i < totals.size(); ++i) {
    totals[i] =
        static_cast<Total>(op(static_cast<Total>(totals[i - 1]), static_cast<Total>(totals[i])));
  }
  return totals;
}

/// `init`, and then the total after each value: one more than there are values.
template <class Total, class T, class Op = std::plus<>>
std::vector<Total> totals_from(Total init, const std::vector<T>& values, Op op = {}) {
  std::vector<Total> all = converted<Total>(values);
  all.insert(all.begin(), init);
  return running_totals<Total>(all, op);
}
