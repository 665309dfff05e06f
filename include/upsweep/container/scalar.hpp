// One value in device memory.
#pragma once

#include <upsweep/container/statement.hpp>
#include <upsweep/container/storage.hpp>
#include <upsweep/skeleton/write_result.hpp>

namespace upsweep {

/// Stands wherever a host value does, and the device reads it when the call runs. Only `read()` and
/// the conversion to `T` wait.
///
///     scalar<float> length;
///     norm_2(x, &length);
///     x /= length;
template <device_value T>
class scalar : public lambda::operand_base {
 public:
  using value_type = T;
  static constexpr unsigned leaves = detail::scalar_leaves;

  scalar() : scalar(T()) {}
  explicit scalar(const command_queue& queue) : scalar(T(), queue) {}
  scalar(const T& value, const command_queue& queue = {})
      : storage_(detail::storage(sizeof(T), queue).holding(&value)) {}

  /// It belongs to the expression's queue.
  template <detail::device_scalar Value>
  scalar(const Value& value)
      : scalar(detail::skeleton::queue_of(detail::first_element(value), 1, {})) {
    *this = value;
  }

  template <detail::lazy_reduction Reduction>
  scalar(const Reduction& reduction)
      : scalar(detail::skeleton::queue_of(reduction.source.begin(), reduction.source.size(), {})) {
    *this = reduction;
  }

  scalar(const scalar& other) = default;
  scalar(scalar&& other) noexcept = default;
  ~scalar() = default;

  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): a statement may read its target
  scalar& operator=(const scalar& other) { return assign(other); }
  scalar& operator=(scalar&& other) noexcept = default;
  scalar& operator=(const T& value) { return assign(value); }
  template <detail::assignable_to<scalar> Value>
  scalar& operator=(const Value& value) {
    return assign(value);
  }

  /// From a reduction in `upsweep::lazy`.
  template <detail::lazy_reduction Reduction>
  scalar& operator=(const Reduction& reduction) {
    reduction.write_to(this);
    return *this;
  }

  T read(queue_ref queue = {}) const { return buffer_value<T>(get_buffer(), 0).read(queue); }
  operator T() const { return read(); }

  const buffer& get_buffer() const noexcept { return storage_.memory(); }
  const command_queue& get_queue() const { return storage_.queue(); }

  detail::scalar_leaf<T> as_leaf() const { return {{}, get_buffer()}; }

  /// Where a kernel writes the value.
  buffer_iterator<T> as_target() {
    if (storage_.size() == 0) storage_ = storage_.sibling(1);  // it was moved from
    return {get_buffer(), 0};
  }

 private:
  template <class Value>
  scalar& assign(const Value& value) {
    static_assert(
        device_value<Value> || detail::device_scalar<Value> || detail::element_proxy<Value>,
        "upsweep: a scalar holds one value. Reduce the array first, as upsweep::sum does.");
    detail::skeleton::write_value(detail::right_side<T>(value), as_target(), {});
    return *this;
  }

  detail::storage storage_;
};

}  // namespace upsweep
