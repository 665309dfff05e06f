// The element types that the fuzzer draws from: how to make, order and tell apart their values.
#pragma once

#include "fuzz/campaign.hpp"
#include "support/sorting.hpp"

using key_pair = std::pair<int, ushort_>;
/// Lies on the device as two ranges under a zip iterator.
using columns = std::tuple<short, ulong_>;

/// A key is ordered by one `number`. Its other members hold a tag, which shows a sort's stability.
template <class K>
struct keyed {
  using number = K;
  static K make(number key, uint_ /*tag*/) { return key; }
  static auto of(const auto& x) { return x; }
};

template <>
struct keyed<affine> {
  using number = uint_;
  static affine make(number key, uint_ tag) { return {tag, key}; }
  static number of(const affine& x) { return x.shift; }
  static auto of(const auto& traced) { return us::field<number>("shift")(traced); }
};

template <>
struct keyed<nested> {
  using number = uchar_;
  static nested make(number key, uint_ tag) { return {key, {tag, ~tag}}; }
  static number of(const nested& x) { return x.tag; }
  static auto of(const auto& traced) { return us::field<number>("tag")(traced); }
};

template <>
struct keyed<padded> {
  using number = ulong_;
  static padded make(number key, uint_ tag) { return {uchar_(tag >> 16), key, ushort_(tag)}; }
  static number of(const padded& x) { return x.sum; }
  static auto of(const auto& traced) { return us::field<number>("sum")(traced); }
};

template <class K>
requires std::same_as<K, key_pair> || std::same_as<K, columns>
struct keyed<K> {
  using number = std::tuple_element_t<0, K>;
  static K make(number key, uint_ tag) { return {key, tag}; }
  static number of(const K& x) { return std::get<0>(x); }
  static auto of(const auto& traced) { return us::get<0>(traced); }
};

/// A number's bits, so that zeros and NaNs are told apart, or a hash of a struct's members.
template <class T>
ulong_ print_of(const T& x) {
  const auto joined = [](const auto&... members) {
    ulong_ hash = 0;
    return ((hash = scrambled(hash) ^ print_of(members)), ...);
  };
  if constexpr (std::is_arithmetic_v<T> || is_float<T>) {
    return std::bit_cast<word_for<T>>(x);
  } else if constexpr (std::same_as<T, affine>) {
    return joined(x.scale, x.shift);
  } else if constexpr (std::same_as<T, nested>) {
    return joined(x.tag, x.map);
  } else if constexpr (std::same_as<T, padded>) {
    return joined(x.first, x.sum, x.last);
  } else if constexpr (std::same_as<T, bundle> || std::same_as<T, us::int4_>) {
    return std::apply(joined, std::bit_cast<std::array<ulong_, sizeof(T) / 8>>(x));
  } else {
    return std::apply(joined, x);
  }
}

template <class T>
prints prints_of(const std::vector<T>& values) {
  return mapped<ulong_>(values, print_of<T>);
}
