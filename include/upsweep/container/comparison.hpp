// What comparisons of whole containers give as a `bool`: the answers that `std` would.
#pragma once

#include <compare>
#include <tuple>
#include <upsweep/algorithm/equal.hpp>
#include <upsweep/algorithm/mismatch.hpp>
#include <upsweep/iterator/expression_iterator.hpp>

namespace upsweep::detail {

template <class It>
bool have_equal_elements(const array_leaf<It>& a, const array_leaf<It>& b) {
  return upsweep::equal(a.first, after(a.first, a.count), b.first, after(b.first, b.count));
}

/// Finds the first difference on the device, and orders those two elements on the host.
template <class It>
auto lexicographic_order(const array_leaf<It>& a, const array_leaf<It>& b) {
  using ordering = std::compare_three_way_result_t<value_of<It>>;
  const It a_end = after(a.first, a.count);
  const It b_end = after(b.first, b.count);
  for (It x = a.first, y = b.first;; ++x, ++y) {
    std::tie(x, y) = upsweep::mismatch(x, a_end, y, b_end);
    if (x == a_end || y == b_end) return ordering(a.count <=> b.count);
    // A struct's own order may ignore the members that differ.
    if (const ordering found = *x <=> *y; std::is_neq(found)) return found;
  }
}

/// As a mask it is `Op`. Its verdict is `Functor` of the containers' order and 0.
template <class Op, template <class> class Functor>
struct container_comparison : Op {
  template <class It>
  static bool verdict_on(const array_leaf<It>& a, const array_leaf<It>& b) {
    if constexpr (is_one_of<Op, equal_to_op, not_equal_to_op>) {
      return Functor<int>{}(detail::have_equal_elements(a, b) ? 0 : 1, 0);
    } else {
      const std::partial_ordering order = detail::lexicographic_order(a, b);
      return order != std::partial_ordering::unordered &&
             Functor<int>{}(std::is_gt(order) - std::is_lt(order), 0);
    }
  }
};

template <class Op, template <class> class Functor>
inline constexpr bool compares_containers<container_comparison<Op, Functor>> = true;

/// A node's `read()`.
template <class Op, class... Operands>
requires verdict<node<Op, Operands...>>
bool host_value(const node<Op, Operands...>& tree) {
  return std::apply(
      [](const Operands&... each) {
        if constexpr (std::is_same_v<Op, logical_not_op>) {
          return !(each.read(), ...);
        } else if constexpr (std::is_same_v<Op, logical_and_op>) {
          return (each.read() && ...);
        } else if constexpr (std::is_same_v<Op, logical_or_op>) {
          return (each.read() || ...);
        } else {
          return Op::verdict_on(each...);
        }
      },
      tree.operands);
}

}  // namespace upsweep::detail
