// One value, repeated without end.
#pragma once

#include <upsweep/iterator/expression_iterator.hpp>

namespace upsweep {

template <device_value T>
class constant_iterator : public detail::iterator_facade<constant_iterator<T>, T> {
 public:
  constant_iterator() = default;
  explicit constant_iterator(const T& value, std::size_t index = 0)
      : value_(value), index_(static_cast<std::ptrdiff_t>(index)) {}

  T operator*() const { return value_; }
  void advance(std::ptrdiff_t n) noexcept { index_ += n; }
  std::ptrdiff_t distance_from(const constant_iterator& other) const noexcept {
    return index_ - other.index_;
  }

  detail::term emit_load(detail::range_hooks& hooks) const {
    return hooks.program().value_argument(detail::type_of<T>());
  }
  void bind(detail::arguments& bound) const { bound.value(value_); }

 private:
  T value_{};
  std::ptrdiff_t index_ = 0;
};

template <device_value T>
constant_iterator<T> make_constant_iterator(const T& value, std::size_t index = 0) {
  return constant_iterator<T>(value, index);
}

/// The value that a `scalar`, or an expression of scalars, has when a call runs.
template <detail::device_scalar Value>
auto make_constant_iterator(const Value& value, std::size_t index = 0) {
  return detail::after(detail::first_element(value), index);
}

}  // namespace upsweep
