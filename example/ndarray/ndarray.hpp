// An N-dimensional array whose element type is chosen at run time. It owns its memory through the
// Khronos bindings, and has upsweep do all the computing.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include <upsweep/iterator/nd_layout.hpp>
#include "session.hpp"

enum class dtype { float16, float32, int32 };

/// No operation changes an array, so copies and views share their memory.
class ndarray {
 public:
  using dims = us::nd::dims;

  /// `values` are in row-major order, and are converted to `type`.
  static ndarray from_host(session& owner, const std::vector<float>& values, const dims& shape,
                           dtype type);
  static ndarray normal(session& owner, const dims& shape, dtype type, float mean, float deviation);
  std::vector<float> to_host() const;

  dtype type() const { return type_; }
  const dims& shape() const { return layout_.shape(); }
  std::size_t size() const { return layout_.size(); }

  ndarray transposed() const { return with(layout_.transposed()); }
  ndarray sliced(int axis, std::int64_t from, std::int64_t to, std::int64_t step = 1) const {
    return with(layout_.sliced(axis, from, to, step));
  }

  /// A copy without gaps, in row-major order.
  ndarray as_type(dtype type) const;

  /// `formula` is OpenCL C in `a` and `b`. Shapes are broadcast, and unlike types give `float32`.
  friend ndarray combine(const std::string& formula, const ndarray& a, const ndarray& b);

  // These three leave `axis` with extent 1, so that the result broadcasts against this array.
  ndarray sum(int axis) const;
  /// `formula` must be associative.
  ndarray fold(const std::string& formula, int axis) const;
  ndarray argmax(int axis) const;

  ndarray running_sum(int axis) const;
  ndarray sorted(int axis) const;

  // These three take all elements, in row-major order.
  std::pair<float, float> mean_and_variance() const;
  ndarray histogram(int bins, float low, float high) const;
  ndarray nonzero() const;

 private:
  /// With elements of no particular value.
  ndarray(session& owner, const dims& shape, dtype type);

  ndarray with(const us::nd::layout& layout) const {
    ndarray other = *this;
    other.layout_ = layout;
    return other;
  }

  ndarray one_for_each_line(int axis, dtype type) const;

  template <class T>
  auto view() const;
  /// Calls `use` with the view for this array's type.
  template <class Use>
  auto visit(Use use) const;

  session* owner_;
  dtype type_;
  us::nd::layout layout_;
  cl::Buffer memory_;
};

inline ndarray operator+(const ndarray& a, const ndarray& b) { return combine("a + b", a, b); }
inline ndarray operator-(const ndarray& a, const ndarray& b) { return combine("a - b", a, b); }
inline ndarray operator*(const ndarray& a, const ndarray& b) { return combine("a * b", a, b); }
