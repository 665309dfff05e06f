// Decides whether an order compares numbers, which a radix sort can take apart, or anything else.
#pragma once

#include <cstring>
#include <upsweep/functional/key_bits.hpp>
#include <upsweep/functional/order.hpp>

namespace upsweep::detail {

/// Items go in the rising order of `bits(item)`, an unsigned integer of `KeyBits` bits.
/// `TiesDiffer` tells whether items with equal bits can be told apart.
template <class Bits, unsigned KeyBits, bool TiesDiffer>
struct keyed_order {
  static constexpr unsigned key_bits = KeyBits;
  static constexpr bool ties_differ = TiesDiffer;

  void bind(arguments& bound) const { bits.bind(bound); }

  /// Defines `bits_t`, `bits_of(env, item)` and `precedes(env, a, b)`.
  template <class Item>
  void define(program_text& program) const {
    using result = result_of<Bits, Item>;
    program.alias("bits_t", type_of<result>());
    define_hook<result, Item>(program, "bits_of", bits);
    program.add_code(
        format("INLINE bool precedes(const env_t* env, $0 a, $0 b) {\n"
               "  return bits_of(env, a) < bits_of(env, b);\n}\n",
               {program.name_of(type_of<Item>())}));
  }

  Bits bits;
};

template <class Precedes>
struct compared_order {
  static constexpr unsigned key_bits = 0;
  static constexpr bool ties_differ = true;

  void bind(arguments& bound) const { precedes.bind(bound); }

  /// Defines `precedes(env, a, b)`.
  template <class Item>
  void define(program_text& program) const {
    define_hook<bool, Item, Item>(program, "precedes", precedes);
  }

  Precedes precedes;
};

/// The `type` of an expression if all its arguments were the first, and a bit for each that it
/// `uses`.
template <class Expression>
struct outline {
  using type = Expression;
  static constexpr unsigned uses = 0;
};
template <std::size_t I, bool P>
struct outline<argument<I, P>> {
  using type = argument<0>;
  static constexpr unsigned uses = 1U << I;
};
template <class Op, class... Operands>
struct outline<node<Op, Operands...>> {
  using type = node<Op, typename outline<Operands>::type...>;
  static constexpr unsigned uses = (outline<Operands>::uses | ... | 0U);
};

template <class Op>
concept standard_comparison = requires {
  typename standard_order<Op>::op;
};

/// Whether one expression is of `_1` alone, and the other is the same of `_2`.
template <class Left, class Right>
constexpr bool mirror_each_other() {
  constexpr unsigned left = outline<Left>::uses;
  constexpr unsigned right = outline<Right>::uses;
  return std::is_same_v<typename outline<Left>::type, typename outline<Right>::type> &&
         ((left == 1 && right == 2) || (left == 2 && right == 1));
}

/// Has `of(comparison)`, the expression `f(_1)`, if `Comparison` looks like `f(_1) < f(_2)`.
template <class Comparison>
struct compared_key {};

template <standard_comparison Op, class Left, class Right>
requires(mirror_each_other<Left, Right>()) struct compared_key<node<Op, Left, Right>> {
  static constexpr std::size_t side = outline<Left>::uses == 1 ? 0 : 1;
  static constexpr bool rises = standard_order<Op>::rises == (side == 0);
  static constexpr bool is_argument = std::is_same_v<typename outline<Left>::type, argument<0>>;

  static auto of(const node<Op, Left, Right>& comparison) {
    return as_operand(comparison.op, std::get<side>(comparison.operands));
  }

 private:
  static auto as_operand(const auto& /*op*/, const auto& key) { return key; }
  template <class T, class Untyped>
  static auto as_operand(const typed_op<T, Untyped>& /*op*/, const auto& key) {
    return make_node(cast_op<T>{}, key);
  }
};

/// Whether a comparator gives a number from its first element alone.
template <class Comparison, class Key>
constexpr bool is_key_function() {
  if constexpr (outline<Comparison>::uses == 1) {
    return !std::is_same_v<result_of<Comparison, Key, Key>, bool>;
  }
  return false;
}

/// Whether two expressions of one outline also hold the same values, names and buffers.
inline bool are_alike(arguments& a, arguments& b) {
  const auto same_value = [](const arguments::entry& x, const arguments::entry& y) {
    return x.bytes == y.bytes && (x.bytes == 0 || std::memcmp(x.value, y.value, x.bytes) == 0);
  };
  const auto same_buffer = [](const stream& x, const stream& y) {
    return x.memory == y.memory && x.first == y.first;
  };
  return a.variant() == b.variant() && std::ranges::equal(a.entries(), b.entries(), same_value) &&
         std::ranges::equal(a.streams(), b.streams(), same_buffer);
}

/// Calls `use(order)` with a `keyed_order` of `Item`s if `compare(projection(a), projection(b))`
/// compares a number of each, and else with a `compared_order`.
template <class Item, class Compare, class Projection, class Use>
auto with_sort_order(const Compare& compare, const Projection& projection, Use use) {
  static_assert(
      !is_key_function<traced<2, Compare>, result_of<traced<1, Projection>, Item>>(),
      "upsweep: a comparator takes two elements. To sort by a key, pass `less<>{}, key` or "
      "`key(_1) < key(_2)`.");
  const auto projected = trace<1>(projection);
  const auto by_comparison = [&](auto& user) {
    const auto both =
        precedes(compare, compose(projected, argument<0>{}), compose(projected, argument<1>{}));
    return user(compared_order<std::remove_const_t<decltype(both)>>{both});
  };
  using found = compared_key<traced<2, Compare>>;
  if constexpr (requires { found::rises; }) {
    const auto comparison = trace<2>(compare);
    const auto key = compose(found::of(comparison), projected);
    using key_type = result_of<decltype(key), Item>;
    if constexpr (number<key_type>) {
      constexpr bool is_item = found::is_argument && std::is_same_v<key_type, Item> &&
                               std::is_same_v<traced<1, Projection>, argument<0>>;
      constexpr bool ties_differ = !is_item || is_floating<decltype(computed<key_type>())>;
      auto bits = make_node(key_bits_op<found::rises>{}, key);
      if constexpr (!found::is_argument) {
        arguments left;
        arguments right;
        std::get<0>(comparison.operands).bind(left);
        std::get<1>(comparison.operands).bind(right);
        if (!are_alike(left, right)) return by_comparison(use);
      }
      return use(keyed_order<decltype(bits), 8 * sizeof(key_type), ties_differ>{bits});
    } else {
      static_assert(is_tuple<key_type>,
                    "upsweep: this type has no order on a device. Sort by a member, as with "
                    "`less<>{}, field<float>(\"mass\")`, or compare in an UPSWEEP_FUNCTION.");
      if constexpr (is_tuple<key_type>) return by_comparison(use);
    }
  } else {
    return by_comparison(use);
  }
}

}  // namespace upsweep::detail
