// Fills a range with consecutive numbers.
#pragma once

#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/iterator/counting_iterator.hpp>
#include <upsweep/iterator/transform_iterator.hpp>
#include <upsweep/skeleton/map.hpp>

namespace upsweep {

/// Assigns `start + i` to element `i`. Counting is done in the element type if that is wider, so
/// a start of `0` can number more than 2^31 elements.
template <device_output Out, value_argument Start, class T = detail::plain_t<Start>>
requires std::is_arithmetic_v<T>
void iota(const Out& first, const Out& last, const Start& start, queue_ref queue = {}) {
  using element = detail::value_of<Out>;
  using counter = std::conditional_t<
      std::is_floating_point_v<T>, std::conditional_t<std::is_same_v<element, double>, double, T>,
      std::conditional_t<(sizeof(element) > sizeof(T)) && std::is_arithmetic_v<element>,
                         std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>, T>>;
  const std::uint64_t n = detail::length_of(first, last);
  const auto origin = detail::value_as<counter>(start);
  if constexpr (detail::device_scalar<Start>) {
    const auto numbers =
        detail::applying(upsweep::cast<counter>(origin + _1), counting_iterator<counter>());
    detail::skeleton::map(numbers, n, first, queue);
  } else {
    detail::skeleton::map(make_counting_iterator(origin), n, first, queue);
  }
}

UPSWEEP_RANGE_FORM(iota)
UPSWEEP_USAGE(iota, changes, "first, last, start")

}  // namespace upsweep
