// Applies a device function to values on their way to another output.
#pragma once

#include <upsweep/functional/compose.hpp>
#include <upsweep/iterator/facade.hpp>
#include <upsweep/iterator/usage.hpp>

namespace upsweep {
namespace detail {

template <class Expression, class Base>
class applying_output : public iterator_facade<applying_output<Expression, Base>, any_value> {
 public:
  applying_output() = default;

  template <device_function Function>
  applying_output(const Base& base, const Function& function)
      : op_{trace<1>(function)}, base_(base) {}

  const Base& base() const noexcept { return base_; }

  any_value operator*() const { return {}; }
  void advance(std::ptrdiff_t n) { base_.advance(n); }
  std::ptrdiff_t distance_from(const applying_output& other) const { return base_ - other.base_; }

  template <class Value>
  UPSWEEP_COLD void emit_store(range_hooks& hooks, const typed_term<Value>& value) const {
    using result = stored_t<result_of<Expression, Value>, Base>;
    const term& operand = value;
    const term applied =
        convert(hooks.program(), op_.template emit<Value>(hooks.program(), {&operand, 1}),
                type_of<result>());
    // With hooks of its own, a zip does not call the function again for each member.
    hooks.store_to(nested_writer<result>(hooks.program(), base_), applied);
  }
  void bind(arguments& bound) const {
    op_.bind(bound);
    base_.bind(bound);
  }

 private:
  compose_op<Expression> op_;
  Base base_;
};

}  // namespace detail

template <device_output Base, device_function Function>
using transform_output_iterator = detail::applying_output<detail::traced<1, Function>, Base>;

/// Writing `x` to it writes `function(x)` to `base`.
template <device_output Base, device_function Function>
transform_output_iterator<Base, Function> make_transform_output_iterator(const Base& base,
                                                                         const Function& function) {
  return {base, function};
}

UPSWEEP_USAGE(make_transform_output_iterator, adapts, "y.begin(), function")

}  // namespace upsweep
