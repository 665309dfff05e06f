// Turns an element's number, in row-major order, into its offset in a layout.
#pragma once

#include <bit>
#include <upsweep/iterator/nd_layout.hpp>
#include <upsweep/types/adapt_struct.hpp>

namespace upsweep::detail {

/// A kernel argument. Axes that continue each other are merged. Each that remains, but the last,
/// is a *cut*: a number gains the cut's weight for every whole block of the axes after it.
struct nd_numbering {
  static constexpr std::size_t most_cuts = nd::max_rank - 1;

  nd_numbering() = default;

  /// Offsets count from the layout's lowest element.
  explicit nd_numbering(const nd::layout& places)
      : origin(places.offset() - places.bounds().first) {
    std::uint64_t block = 1;
    std::uint64_t continued = 1;  // the stride of an axis that would merge with the one after it
    for (std::size_t axis = places.rank(); places.size() != 0 && axis-- > 0;) {
      const auto extent = static_cast<std::uint64_t>(places.shape()[axis]);
      const auto stride = static_cast<std::uint64_t>(places.strides()[axis]);
      if (extent == 1) continue;
      if (block == 1) {
        step = places.strides()[axis];
      } else if (stride != continued) {
        add_cut(block, stride - continued);
        grain |= static_cast<cl_uint>(block | stride);
      }
      block *= extent;
      continued = stride * extent;
      if (cuts == 0) run = block;
    }
    is_dense = cuts == 0 && step == 1;
    if (step != 1) grain = 1;
  }

  cl_ulong reciprocals[most_cuts]{};
  cl_ulong weights[most_cuts]{};
  cl_long origin = 0;  ///< The offset of element 0.
  cl_long start = 0;   ///< The number of the iterator's first element.
  cl_long step = 1;    ///< The stride of the last axis,
  cl_ulong run = 1;    ///< and its extent.
  cl_uint grain = 0;   ///< A power of two that divides this cuts all runs into aligned chunks.
  cl_uint is_dense = 1;
  cl_uchar shifts[most_cuts]{};
  cl_uchar cuts = 0;

 private:
  /// Numbers are below 2^63, so the upper half of a product with 2^(63 + bits) / block, rounded up,
  /// holds their exact quotient.
  void add_cut(std::uint64_t block, std::uint64_t weight) {
    const int bits = std::bit_width(block - 1);
    std::uint64_t quotient = 0;
    std::uint64_t rest = 1;
    for (int bit = 0; bit < 63 + bits; ++bit) {
      const bool fits = (rest *= 2) >= block;
      quotient = 2 * quotient + (fits ? 1 : 0);
      rest -= fits ? block : 0;
    }
    reciprocals[cuts] = quotient + (rest != 0 ? 1 : 0);
    shifts[cuts] = static_cast<cl_uchar>(bits - 1);
    weights[cuts++] = weight;
  }
};

}  // namespace upsweep::detail

UPSWEEP_ADAPT_STRUCT(upsweep::detail::nd_numbering, upsweep_numbering,
                     (reciprocals, weights, origin, start, step, run, grain, is_dense, shifts,
                      cuts))
