// Where the elements of an N-dimensional array lie.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <iterator>
#include <upsweep/codegen/stream.hpp>
#include <utility>

namespace upsweep::nd {

/// The most axes that a view can have.
inline constexpr std::size_t max_rank = 8;

/// One integer for each axis: a shape, strides, or an order of the axes.
class dims {
  /// Lets a list mix integer types, as sizes and literals do.
  struct any_integer {
    any_integer(std::integral auto given) : value(static_cast<std::int64_t>(given)) {}
    std::int64_t value;
  };

 public:
  dims() = default;
  dims(std::initializer_list<any_integer> numbers) {
    for (const any_integer number : numbers) push_back(number.value);
  }

  template <class Range>
  requires std::integral<std::iter_value_t<decltype(std::begin(std::declval<const Range&>()))>>
  dims(const Range& numbers) {
    for (const auto number : numbers) push_back(static_cast<std::int64_t>(number));
  }

  void push_back(std::int64_t number) {
    if (size_ == max_rank) detail::fail<unsupported>("a view has at most $0 axes", {max_rank});
    numbers_[size_++] = number;
  }

  std::size_t size() const noexcept { return size_; }
  std::int64_t& operator[](std::size_t axis) noexcept { return numbers_[axis]; }
  std::int64_t operator[](std::size_t axis) const noexcept { return numbers_[axis]; }
  const std::int64_t* begin() const noexcept { return numbers_.data(); }
  const std::int64_t* end() const noexcept { return begin() + size_; }
  bool operator==(const dims&) const = default;

  /// Such as "(2, 3)".
  UPSWEEP_COLD std::string text() const {
    std::string list;
    for (const std::int64_t number : *this) detail::append_item(list, std::to_string(number));
    return detail::format("($0)", {list});
  }

 private:
  std::array<std::int64_t, max_rank> numbers_{};
  std::size_t size_ = 0;
};

/// Element `(i, j, …)` is at `offset + i * strides[0] + j * strides[1] + …`, counted in elements.
/// Wherever an axis is named, -1 is the last one.
class layout {
 public:
  /// Without gaps, and with the last axis varying fastest.
  explicit layout(const dims& shape) : layout(shape, dense_strides(shape)) {}

  layout(const dims& shape, const dims& strides, std::int64_t offset = 0)
      : shape_(shape), strides_(strides), offset_(offset), size_(count(shape)) {
    if (strides.size() != rank()) {
      detail::fail<invalid_argument>("the shape $0 needs $1 strides, not $2",
                                     {shape.text(), rank(), strides.text()});
    }
    std::uint64_t reach = detail::magnitude(offset);
    for (std::size_t axis = 0; axis < rank(); ++axis) {
      if (shape[axis] <= 1 || size_ == 0) continue;
      const auto steps = static_cast<std::uint64_t>(shape[axis] - 1);
      reach += detail::magnitude(strides[axis]) > largest / steps
                   ? largest + 1
                   : detail::magnitude(strides[axis]) * steps;
      if (reach > largest) break;
    }
    if (reach > largest) {
      detail::fail<invalid_argument>("the strides $0 and offset $1 reach past any container",
                                     {strides.text(), offset});
    }
  }

  const dims& shape() const noexcept { return shape_; }
  const dims& strides() const noexcept { return strides_; }
  std::int64_t offset() const noexcept { return offset_; }
  std::size_t rank() const noexcept { return shape_.size(); }
  std::uint64_t size() const noexcept { return size_; }
  std::int64_t extent(std::int64_t axis) const { return shape_[number_of(axis)]; }

  /// `axis`, counted from the front.
  std::size_t number_of(std::int64_t axis) const {
    const auto axes = static_cast<std::int64_t>(rank());
    if (axis < -axes || axis >= axes) {
      detail::fail<out_of_range>("there is no axis $0 in the shape $1", {axis, shape_.text()});
    }
    return static_cast<std::size_t>(axis < 0 ? axis + axes : axis);
  }

  /// The shape with an extent of 1 along `axis`.
  dims reduced_shape(std::int64_t axis) const {
    dims reduced = shape_;
    reduced[number_of(axis)] = 1;
    return reduced;
  }

  /// Axis `k` of the result is axis `order[k]` of this one.
  layout permuted(const dims& order) const {
    layout result = *this;
    unsigned seen = 0;
    for (std::size_t axis = 0; axis < order.size(); ++axis) {
      const std::size_t source = number_of(order[axis]);
      seen |= 1U << source;
      result.shape_[axis] = shape_[source];
      result.strides_[axis] = strides_[source];
    }
    if (order.size() != rank() || seen + 1 != 1U << rank()) {
      detail::fail<invalid_argument>("the order $0 must name each of $1 axes once",
                                     {order.text(), rank()});
    }
    return result;
  }

  /// With the axes in reverse order.
  layout transposed() const {
    dims order;
    for (std::size_t axis = rank(); axis-- > 0;) order.push_back(static_cast<std::int64_t>(axis));
    return permuted(order);
  }

  /// Every `step`th index from `from` up to, but without, `to`; from the last one if `step` is
  /// negative.
  layout sliced(std::int64_t axis, std::int64_t from, std::int64_t to,
                std::int64_t step = 1) const {
    const std::size_t at = number_of(axis);
    if (from < 0 || from > to || to > shape_[at]) {
      detail::fail<out_of_range>("there is no slice from $0 to $1 along axis $2 of the shape $3",
                                 {from, to, axis, shape_.text()});
    }
    if (step == 0) detail::fail<invalid_argument>("a slice's step cannot be 0");
    dims shape = shape_;
    dims strides = strides_;
    shape[at] =
        from == to ? 0 : static_cast<std::int64_t>((to - from - 1) / detail::magnitude(step)) + 1;
    if (size_ == 0 || from == to) return {shape, strides, offset_};
    if (shape[at] > 1) strides[at] *= step;
    return {shape, strides, offset_ + (step > 0 ? from : to - 1) * strides_[at]};
  }

  layout flipped(std::int64_t axis) const { return sliced(axis, 0, extent(axis), -1); }

  /// With a new axis of extent 1, which the result numbers `axis`.
  layout expanded(std::int64_t axis) const {
    layout result = *this;
    result.shape_.push_back(1);
    result.strides_.push_back(0);
    for (std::size_t at = rank(), wanted = result.number_of(axis); at > wanted; --at) {
      std::swap(result.shape_[at], result.shape_[at - 1]);
      std::swap(result.strides_[at], result.strides_[at - 1]);
    }
    return result;
  }

  /// Repeats the elements along new leading axes, and along those of extent 1.
  layout broadcast_to(const dims& shape) const {
    dims strides;
    bool fits = rank() <= shape.size();
    for (std::size_t axis = 0; fits && axis < shape.size(); ++axis) {
      const std::size_t own = axis + rank() - shape.size();
      const bool repeats = axis + rank() < shape.size() || shape_[own] == 1;
      fits = repeats || shape_[own] == shape[axis];
      strides.push_back(repeats ? 0 : strides_[own]);
    }
    if (!fits) {
      detail::fail<invalid_argument>(
          "the shape $0 cannot be broadcast to $1. From the last axis back, each extent must be "
          "the "
          "same or 1.",
          {shape_.text(), shape.text()});
    }
    return {shape, strides, offset_};
  }

  /// How far apart neighbours along the axis with this number are, whichever way they go.
  std::uint64_t pitch(std::size_t number) const noexcept {
    return detail::magnitude(strides_[number]);
  }

  /// The offset of the element with this number, in row-major order.
  std::int64_t offset_of(std::uint64_t number) const noexcept {
    std::int64_t offset = offset_;
    for (std::size_t axis = rank(); size_ != 0 && axis-- > 0; number /= shape_[axis]) {
      offset += static_cast<std::int64_t>(number % shape_[axis]) * strides_[axis];
    }
    return offset;
  }

  /// The least and the greatest offset of an element, if there is any.
  std::pair<std::int64_t, std::int64_t> bounds() const noexcept {
    std::pair ends{offset_, offset_};
    for (std::size_t axis = 0; axis < rank() && size_ != 0; ++axis) {
      (strides_[axis] < 0 ? ends.first : ends.second) += (shape_[axis] - 1) * strides_[axis];
    }
    return ends;
  }

  /// Whether no axis steps over all that the finer ones span, so that elements may coincide.
  bool may_repeat() const noexcept {
    for (std::size_t axis = 0; axis < rank() && size_ != 0; ++axis) {
      std::uint64_t finer = 0;
      for (std::size_t other = 0; other < rank(); ++other) {
        if (other != axis && pitch(other) <= pitch(axis)) {
          finer += pitch(other) * static_cast<std::uint64_t>(shape_[other] - 1);
        }
      }
      if (shape_[axis] > 1 && pitch(axis) <= finer) return true;
    }
    return false;
  }

 private:
  static constexpr std::uint64_t largest = std::uint64_t{1} << 60;

  static std::uint64_t count(const dims& shape) {
    std::uint64_t product = 1;
    bool is_empty = false;
    for (const std::int64_t extent : shape) {
      if (extent < 0 || detail::magnitude(extent) > largest / product) {
        detail::fail<invalid_argument>(
            "the shape $0 $1",
            {shape.text(), extent < 0 ? "has a negative extent" : "has more than 2^60 elements"});
      }
      is_empty |= extent == 0;
      product *= std::max<std::uint64_t>(detail::magnitude(extent), 1);
    }
    return is_empty ? 0 : product;
  }

  static dims dense_strides(const dims& shape) {
    count(shape);
    dims strides = shape;
    std::int64_t inner = 1;
    for (std::size_t axis = shape.size(); axis-- > 0; inner *= shape[axis]) strides[axis] = inner;
    return strides;
  }

  dims shape_;
  dims strides_;
  std::int64_t offset_;
  std::uint64_t size_;
};

/// The least shape to which both can be broadcast.
inline dims common_shape(const dims& a, const dims& b) {
  if (a.size() < b.size()) return common_shape(b, a);
  dims shape = a;
  for (std::size_t axis = 0; axis < b.size(); ++axis) {
    std::int64_t& extent = shape[a.size() - b.size() + axis];
    if (extent == 1) extent = b[axis];
  }
  return layout(b).broadcast_to(shape).shape();
}

}  // namespace upsweep::nd
