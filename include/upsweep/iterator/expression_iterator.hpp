// Arrays and device scalars as the leaves of an expression, and that expression as an iterator.
#pragma once

#include <upsweep/iterator/buffer_iterator.hpp>
#include <utility>

namespace upsweep::detail {

/// An array expression is evaluated with this in place of a function's arguments.
struct each_element {};

template <class Expression>
using element_of_array = result_of<Expression, each_element>;

template <class It>
struct array_leaf : lambda::expression_base {
  static constexpr unsigned leaves = array_leaves;

  template <class... Args>
  struct checked {
    using type = value_of<It>;
    static_assert(std::is_same_v<std::tuple<Args...>, std::tuple<each_element>>,
                  "upsweep: a whole array cannot stand in a device function. Pass it as another "
                  "range, or capture it with UPSWEEP_CLOSURE.");
  };
  template <class... Args>
  using result = typename checked<Args...>::type;

  template <class...>
  term emit(program_text& program) const {
    return first.emit_load(*program.current_range);
  }
  void bind(arguments& bound) const { first.bind(bound); }

  It first;
  std::uint64_t count = 0;
};

/// A kernel reads it once, as it starts, and then treats it as it does a value from the host.
template <class T>
struct scalar_leaf : lambda::expression_base {
  static constexpr unsigned leaves = scalar_leaves;

  template <class...>
  using result = T;

  template <class...>
  term emit(program_text& program) const {
    return program.value_in_memory(type_of<T>());
  }
  void bind(arguments& bound) const { bound.capture(&memory.state(), 0, sizeof(T)); }

  buffer memory;
};

template <class Expression, class Visit>
void for_each_array(Expression& tree, const Visit& visit) {
  if constexpr ((Expression::leaves & array_leaves) == 0) {
    return;
  } else if constexpr (requires { tree.operands; }) {
    std::apply([&](auto&... each) { (detail::for_each_array(each, visit), ...); }, tree.operands);
  } else {
    visit(tree);
  }
}

/// The length of all the arrays that it is shown.
class common_length {
 public:
  template <expression Expression>
  void add(const Expression& tree) {
    detail::for_each_array(tree, [&](const auto& leaf) { add(leaf.count); });
  }

  void add(std::uint64_t count) {
    if (is_known_ && count != count_) {
      fail<invalid_argument>(
          "the arrays have different lengths: $0 and $1. Resize one, or take a slice of it.",
          {count_, count});
    }
    is_known_ = true;
    count_ = count;
  }

  std::uint64_t get() const noexcept { return count_; }

 private:
  std::uint64_t count_ = 0;
  bool is_known_ = false;
};

/// Without arrays in it, the expression is one value, repeated.
template <class Expression>
class expression_iterator
    : public iterator_facade<expression_iterator<Expression>, element_of_array<Expression>> {
 public:
  expression_iterator() = default;
  explicit expression_iterator(Expression tree) : tree_(std::move(tree)) {}

  /// Runs a kernel for the one element. Needs <upsweep/algorithm/copy.hpp>.
  element_of_array<Expression> operator*() const { return read_element(*this); }
  void advance(std::ptrdiff_t n) {
    index_ += n;
    detail::for_each_array(tree_, [n](auto& leaf) { leaf.first.advance(n); });
  }
  std::ptrdiff_t distance_from(const expression_iterator& other) const noexcept {
    return index_ - other.index_;
  }

  UPSWEEP_COLD term emit_load(range_hooks& hooks) const {
    program_text& program = hooks.program();
    range_hooks* const outer = std::exchange(program.current_range, &hooks);
    term element = tree_.template emit<each_element>(program);
    program.current_range = outer;
    return element;
  }
  void bind(arguments& bound) const { tree_.bind(bound); }

 private:
  Expression tree_;
  std::ptrdiff_t index_ = 0;
};

// A node's `begin()` and `size()`.
template <class Operand>
auto first_element(const Operand& values) {
  return expression_iterator(detail::as_expression(values));
}

template <expression Expression>
std::uint64_t array_length(const Expression& tree) {
  common_length length;
  length.add(tree);
  return length.get();
}

}  // namespace upsweep::detail
