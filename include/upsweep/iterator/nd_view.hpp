// An N-dimensional array in a container, a buffer or any other device range.
#pragma once

#include <upsweep/iterator/nd_iterator.hpp>

namespace upsweep::nd {

/// An iterator and a `layout`, whose offsets count from it. A view owns no more than the iterator
/// does, and making one moves no element. It is a range too, in row-major order.
///
///     nd::view matrix(values, {rows, columns});
///     nd::view diagonal(values.begin(), {n}, {n + 1});
template <detail::device_side It>
class view {
 public:
  using value_type = detail::value_of<It>;

  view(It base, const nd::layout& places) : base_(std::move(base)), places_(places) {}
  view(It base, const dims& shape) : view(std::move(base), nd::layout(shape)) {}
  view(It base, const dims& shape, const dims& strides, std::int64_t offset = 0)
      : view(std::move(base), nd::layout(shape, strides, offset)) {}

  /// The same for a range, which must hold all the view's elements.
  template <any_range Range>
  view(Range&& values, const nd::layout& places) : view(std::ranges::begin(values), places) {
    const auto [lowest, highest] = places.bounds();
    const std::uint64_t held = detail::length_of(base_, It(std::ranges::end(values)));
    if (size() != 0 && (lowest < 0 || static_cast<std::uint64_t>(highest) >= held)) {
      detail::fail<out_of_range>(
          "a view of shape $0 and strides $1 needs the elements from $2 to $3 of a range of $4",
          {shape().text(), strides().text(), lowest, highest, held});
    }
  }
  template <any_range Range>
  view(Range&& values, const dims& shape) : view(values, nd::layout(shape)) {}
  template <any_range Range>
  view(Range&& values, const dims& shape, const dims& strides, std::int64_t offset = 0)
      : view(values, nd::layout(shape, strides, offset)) {}

  const It& base() const noexcept { return base_; }
  const nd::layout& layout() const noexcept { return places_; }
  const dims& shape() const noexcept { return places_.shape(); }
  const dims& strides() const noexcept { return places_.strides(); }
  std::int64_t offset() const noexcept { return places_.offset(); }
  std::size_t rank() const noexcept { return places_.rank(); }
  std::size_t size() const noexcept { return places_.size(); }
  std::int64_t extent(std::int64_t axis) const { return places_.extent(axis); }

  iterator<It> begin() const { return {base_, places_}; }
  iterator<It> end() const { return detail::after(begin(), size()); }

  // `layout` describes these.
  view permuted(const dims& order) const { return {base_, places_.permuted(order)}; }
  view transposed() const { return {base_, places_.transposed()}; }
  view sliced(std::int64_t axis, std::int64_t from, std::int64_t to, std::int64_t step = 1) const {
    return {base_, places_.sliced(axis, from, to, step)};
  }
  view flipped(std::int64_t axis) const { return {base_, places_.flipped(axis)}; }
  view expanded(std::int64_t axis) const { return {base_, places_.expanded(axis)}; }
  view broadcast_to(const dims& shape) const { return {base_, places_.broadcast_to(shape)}; }

 private:
  It base_;
  nd::layout places_;
};

template <any_range Range>
view(Range&&, const layout&) -> view<decltype(std::ranges::begin(std::declval<Range&>()))>;
template <any_range Range>
view(Range&&, const dims&, const dims& = {}, std::int64_t = 0)
    -> view<decltype(std::ranges::begin(std::declval<Range&>()))>;

}  // namespace upsweep::nd
