// Every `stride`th element of another range.
#pragma once

#include <upsweep/iterator/facade.hpp>
#include <upsweep/iterator/usage.hpp>

namespace upsweep {

/// A negative stride goes backwards from `base`.
template <detail::device_side Base>
class strided_iterator
    : public detail::iterator_facade<strided_iterator<Base>, detail::value_of<Base>,
                                     typename Base::reference> {
 public:
  strided_iterator() = default;
  strided_iterator(const Base& base, std::ptrdiff_t stride) : base_(base), stride_(stride) {
    if (stride == 0 || stride == PTRDIFF_MIN) {
      detail::fail<invalid_argument>(
          "a stride cannot be $0. To repeat one value, use a constant_iterator.", {stride});
    }
  }

  const Base& base() const noexcept { return base_; }
  std::ptrdiff_t stride() const noexcept { return stride_; }

  typename Base::reference operator*() const { return *base_; }
  void advance(std::ptrdiff_t n) { base_.advance(n * stride_); }

  std::ptrdiff_t distance_from(const strided_iterator& other) const {
    const std::ptrdiff_t gap = base_ - other.base_;
    if (gap % stride_ != 0) {
      detail::fail<invalid_argument>(
          "two iterators with a stride of $0 are $1 elements apart. Get a strided range's end from "
          "make_strided_iterator_end.",
          {stride_, gap});
    }
    return gap / stride_;
  }

  detail::term emit_load(detail::range_hooks& hooks) const requires device_iterator<Base> {
    const std::string reader = detail::nested_reader(hooks.program(), base_);
    return {detail::format("$0_at(env, $1)", {reader, emit_position(hooks)}),
            &detail::type_of<detail::value_of<Base>>()};
  }
  template <class Value>
  void emit_store(detail::range_hooks& hooks,
                  const detail::typed_term<Value>& value) const requires device_output<Base> {
    const std::string writer = detail::nested_writer<Value>(hooks.program(), base_);
    hooks.effect(detail::format("$0_put(env, $1, $2)", {writer, emit_position(hooks), value.code}));
  }
  void bind(detail::arguments& bound) const {
    bound.strided(base_, stride_);
    bound.value(stride_);
  }

 private:
  static std::string emit_position(detail::range_hooks& hooks) {
    return detail::format("$0 * $1",
                          {detail::range_hooks::index().code,
                           hooks.program().value_argument(detail::type_of<cl_ulong>()).code});
  }

  Base base_;
  std::int64_t stride_ = 1;
};

template <detail::device_side Base>
strided_iterator<Base> make_strided_iterator(const Base& base, std::ptrdiff_t stride) {
  return {base, stride};
}

/// The end of the strided range that starts at `first` and stops before `last`.
template <detail::device_side Base>
strided_iterator<Base> make_strided_iterator_end(const Base& first, const Base& last,
                                                 std::ptrdiff_t stride) {
  const strided_iterator<Base> start(first, stride);
  const std::ptrdiff_t gap = last - first;
  // A last step that is cut short counts.
  return start + (gap / stride + (gap % stride == 0 ? 0 : (gap < 0) == (stride < 0) ? 1 : -1));
}

UPSWEEP_USAGE(make_strided_iterator, adapts, "x.begin(), stride")

}  // namespace upsweep
