// What must be drawn while compiling: an algorithm's types, operator, order and iterators.
// UPSWEEP_FUZZ_DRAW seeds it, so each value of that gives a program with other instantiations.
#pragma once

#include <boost/core/demangle.hpp>

#include "fuzz/placing.hpp"

constexpr ulong_ stirred(ulong_ state, ulong_ more) {
  state = (state ^ more) * 0x9e3779b97f4a7c15 + 1;
  return state ^ state >> 29;
}

constexpr ulong_ seed_for(std::string_view name) {
  ulong_ seed = stirred(1, UPSWEEP_FUZZ_DRAW);
  for (const char letter : name) seed = stirred(seed, letter);
  return seed;
}

template <ulong_ Draw, class... Ts>
using one_of = std::tuple_element_t<Draw % sizeof...(Ts), std::tuple<Ts...>>;

template <class T>
concept has_chain = requires {
  chain<T>::on_device();
};

enum class folding { plus, min, max, last_non_zero, bit_xor, multiplies };
enum class ordering { less, greater, by_key, opaque };

template <ulong_ Seed>
struct flavour {
  static constexpr ulong_ draw(int aspect) { return stirred(stirred(Seed, aspect), 0) >> 8; }

  using key = one_of<draw(0), us::char_, uchar_, short, int, uint_, us::long_, us::half, float,
                     double, affine, nested, padded, key_pair, columns>;
  using value = one_of<draw(1), uchar_, short, int, uint_, us::long_, ulong_, float, double,
                       us::int4_, affine, nested, padded, bundle>;

  /// Products are of words that wrap. Structs have their `chain` instead.
  static constexpr int folds = std::is_unsigned_v<value> && sizeof(value) >= 4 ? 6
                               : std::is_integral_v<value>                     ? 5
                               : std::is_floating_point_v<value>               ? 4
                                                                               : 1;
  static constexpr auto fold = static_cast<folding>(draw(2) % 3 == 0 ? 0 : draw(3) % folds);
  static constexpr auto order = static_cast<ordering>(draw(4) % 4);

  /// Half are plain, since that has the most fast paths. An output often has the first input's
  /// kind, so that it can be that input.
  static constexpr reach reach_of(int operand, reach computed) {
    const ulong_ kind = draw(draw(5) % 2 == 0 && operand == 2 ? 10 : 10 + operand) % 10;
    return kind >= 6 ? reach::plain : kind == 5 ? computed : static_cast<reach>(kind);
  }

  static std::string describe() {
    constexpr const char* operators[] = {"+", "min", "max", "last non-zero", "^", "*"};
    constexpr const char* orders[] = {"less", "greater", "key", "an opaque order"};
    constexpr const char* reaches[] = {"plain",    "reversed", "strided",
                                       "permuted", "nested",   "computed"};
    std::string kinds;
    for (int operand = 0; operand < 4; ++operand) {
      us::detail::append_item(kinds, reaches[int(reach_of(operand, reach::computed_input))]);
    }
    return us::detail::format("keys $0 by $1, values $2 with $3, iterators $4",
                              {boost::core::demangle(typeid(key).name()), orders[int(order)],
                               boost::core::demangle(typeid(value).name()),
                               has_chain<value> ? "their chain" : operators[int(fold)], kinds});
  }
};

/// The drawn functions, in the form that the host or the device takes.
template <class Flavour, bool OnHost>
struct functions {
  using K = typename Flavour::key;
  using V = typename Flavour::value;
  using key = keyed<K>;

  static constexpr bool may_have_nans = is_float<K> && Flavour::order != ordering::opaque;

  static auto op() {
    if constexpr (has_chain<V> && OnHost) {
      return chain<V>::on_host;
    } else if constexpr (has_chain<V>) {
      return chain<V>::on_device();
    } else if constexpr (OnHost && Flavour::fold == folding::min) {
      return [](V a, V b) { return std::min(a, b); };
    } else if constexpr (OnHost && Flavour::fold == folding::max) {
      return [](V a, V b) { return std::max(a, b); };
    } else if constexpr (OnHost && std::same_as<V, us::int4_>) {
      return [](V a, V b) { return V(a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3]); };
    } else if constexpr (OnHost) {
      return [](V a, V b) { return static_cast<V>(functions<Flavour, false>::op()(a, b)); };
    } else {
      return std::get<int(Flavour::fold)>(std::tuple(std::plus<>{}, us::min<V>{}, us::max<V>{},
                                                     last_non_zero, std::bit_xor<>{},
                                                     std::multiplies<>{}));
    }
  }

  static auto order() {
    constexpr bool descends = Flavour::order == ordering::greater;
    if constexpr (OnHost && may_have_nans) {
      return [](K a, K b) {
        if (descends) std::swap(a, b);
        return !std::isnan(static_cast<double>(a)) && !(a >= b);
      };
    } else if constexpr (Flavour::order == ordering::opaque) {
      return [](auto a, auto b) { return key::of(a) <= key::of(b) && key::of(a) != key::of(b); };
    } else if constexpr (Flavour::order != ordering::by_key &&
                         requires(K a) { a < a; }) {  // NOLINT(misc-redundant-expression)
      return std::conditional_t<descends, std::greater<>, std::less<>>{};
    } else if constexpr (descends) {
      return [](auto a, auto b) { return key::of(a) > key::of(b); };
    } else {
      return [](auto a, auto b) { return key::of(a) < key::of(b); };
    }
  }

  static auto equal() {
    if constexpr (!std::same_as<K, typename key::number>) {
      return [](auto a, auto b) { return key::of(a) == key::of(b); };
    } else {
      return std::equal_to<>{};
    }
  }
};
