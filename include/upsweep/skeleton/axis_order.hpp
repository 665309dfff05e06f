// Chooses the order in which a call goes through the axes of its views.
#pragma once

#include <upsweep/iterator/nd_view.hpp>

namespace upsweep::detail::skeleton {

/// The axes from the slowest in memory to the fastest. Where `first` repeats its elements, `second`
/// decides.
inline nd::dims memory_order(const nd::layout& first, const nd::layout& second) {
  const auto pitch = [&](std::int64_t axis) {
    const std::uint64_t own = first.pitch(axis) != 0 ? first.pitch(axis) : second.pitch(axis);
    return own == 0 || first.shape()[axis] == 1 ? UINT64_MAX : own;
  };
  nd::dims order;
  for (std::size_t axis = 0; axis < first.rank(); ++axis) {
    order.push_back(static_cast<std::int64_t>(axis));
    for (std::size_t at = axis; at > 0 && pitch(order[at - 1]) < pitch(order[at]); --at) {
      std::swap(order[at - 1], order[at]);
    }
  }
  return order;
}

inline void require_shape(const nd::layout& given, const nd::dims& shape, const char* role) {
  if (given.shape() == shape) return;
  fail<invalid_argument>("the view of the $0 has the shape $1, but the call needs $2",
                         {role, given.shape().text(), shape.text()});
}

/// The layout of a reduction's results, which may lack `axis` or have it with extent 1.
inline nd::layout one_for_each_line(const nd::layout& in, std::int64_t axis,
                                    const nd::layout& out) {
  const std::size_t along = in.number_of(axis);
  nd::dims kept;
  for (std::size_t each = 0; each < in.rank(); ++each) {
    if (each != along) kept.push_back(in.shape()[each]);
  }
  require_shape(out, out.rank() == in.rank() ? in.reduced_shape(axis) : kept, "results");
  return out.rank() == in.rank() ? out : out.expanded(axis);
}

/// The lines along an axis, as slabs of rows in the order in which the input lies in memory.
struct axis_lines {
  axis_lines(const nd::layout& in, std::int64_t axis, const nd::layout& out)
      : order(memory_order(in, out)), length(in.extent(axis)) {
    std::uint64_t* side = &slabs;
    for (const std::int64_t each : order) {
      if (static_cast<std::size_t>(each) == in.number_of(axis)) {
        side = &width;
      } else {
        *side *= in.shape()[each];
      }
    }
  }

  template <class It>
  nd::iterator<It> walk(const It& base, const nd::layout& places) const {
    return {base, places.permuted(order)};
  }

  std::uint64_t count() const { return slabs * width; }
  std::uint64_t elements() const { return count() * length; }

  nd::dims order;
  std::uint64_t slabs = 1;
  std::uint64_t length;
  std::uint64_t width = 1;
};

}  // namespace upsweep::detail::skeleton
