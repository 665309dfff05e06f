// Evaluates expressions of arrays and scalars: into a target, or for the host.
#pragma once

#include <upsweep/iterator/expression_iterator.hpp>
#include <upsweep/skeleton/staging.hpp>
#include <upsweep/skeleton/write_result.hpp>

namespace upsweep::detail {

/// What the right side of a statement can be, other than the target's own type.
template <class Value, class Target>
concept assignable_to = operand<Value> && !lazy_reduction<Value> && !std::is_same_v<Value, Target>;

/// An array expression or a slice, which has no memory of its own.
template <class T>
concept array_view = array_operand<std::remove_cvref_t<T>> && !container<std::remove_cvref_t<T>>;

/// A host value is converted on the host, so that `x = 0.5` needs no `double` on the device.
template <class Element, class Value>
auto right_side(const Value& value) {
  if constexpr (real_or_complex<Element> && converts<Value, Element>()) {
    return detail::as_expression(static_cast<Element>(value));
  } else {
    return detail::as_expression(value);
  }
}

/// `target[i] = value[i]` for the `count` elements of the target, in one launch.
template <class Out, class Value>
void assign_elements(const Out& target, std::uint64_t count, const Value& value) {
  static_assert(device_output<Out>, "upsweep: the target's elements are const or computed");
  detail::check_assigned<Value>();
  auto tree = detail::right_side<value_of<Out>>(value);
  static_assert(
      (decltype(tree)::leaves & placeholder_leaves) == 0,
      "upsweep: a statement has no arguments for `_1` to stand for. Use the array itself.");
  common_length length;
  length.add(count);
  length.add(tree);
  skeleton::map(expression_iterator(std::move(tree)), count, target, {}, true);
}

/// A node's `read()`.
template <device_scalar Expression>
auto host_value(const Expression& tree) {
  const auto value = detail::first_element(tree);
  const command_queue queue = skeleton::queue_of(value, 1, {});
  return skeleton::host_result<element_of_array<Expression>>(
      queue, [&](const auto& out) { skeleton::write_value(tree, out, queue); });
}

}  // namespace upsweep::detail
