// Evaluates expressions of arrays and scalars: into a target, or for the host.
#pragma once

#include <upsweep/iterator/expression_iterator.hpp>
#include <upsweep/skeleton/staging.hpp>

namespace upsweep::detail {

/// What the right side of a statement can be, other than the target's own type.
template <class Value, class Target>
concept assignable_to = operand<Value> && !std::is_same_v<Value, Target>;

/// An array expression or a slice, which has no memory of its own.
template <class T>
concept array_view = array_operand<std::remove_cvref_t<T>> && !requires(const T& values) {
  values.get_buffer();
};

/// `target[i] = value[i]` for the `count` elements of the target, in one launch.
template <class Out, class Value>
void assign_elements(const Out& target, std::uint64_t count, const Value& value) {
  static_assert(device_output<Out>, "upsweep: the target's elements are const or computed");
  static_assert(!std::is_same_v<Value, bool>,
                "upsweep: a host bool cannot be assigned to an array, since `flag && x == y` would "
                "compare whole containers. Write `flag & (x == y)`, or use fill.");
  auto tree = detail::as_expression(value);
  static_assert(
      (decltype(tree)::leaves & placeholder_leaves) == 0,
      "upsweep: a statement has no arguments for `_1` to stand for. Use the array itself.");
  common_length length;
  length.add(count);
  length.add(tree);
  skeleton::map(expression_iterator(std::move(tree)), count, target, {});
}

/// A node's `read()`.
template <device_scalar Expression>
auto host_value(const Expression& tree) {
  const auto value = detail::first_element(tree);
  const command_queue queue = skeleton::queue_of(value, 1, {});
  return skeleton::host_result<element_of_array<Expression>>(
      queue, [&](const auto& out) { skeleton::map(value, 1, out, queue); });
}

}  // namespace upsweep::detail
