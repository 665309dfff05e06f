// Folds each of the segments that a range of offsets marks out.
#pragma once

#include <upsweep/iterator/facade.hpp>
#include <upsweep/iterator/usage.hpp>
#include <upsweep/skeleton/segmented_reduce.hpp>

namespace upsweep {

/// `out[s]` is the fold of `init` and the values from `offsets[s]` up to `offsets[s + 1]`. Returns
/// the end of the output. Offsets that fall, or pass the end of the values' container, give
/// unspecified results.
///
///     values 1 2 3 4 5, offsets 0 2 2 5, init 0, give 3 0 12
template <device_iterator In, device_iterator Offsets, device_output Out, value_argument T,
          device_function Op>
Out segmented_reduce(const In& values, const Offsets& offsets_first, const Offsets& offsets_last,
                     const Out& out, const T& init, const Op& op, queue_ref queue = {}) {
  static_assert(std::is_integral_v<detail::value_of<Offsets>>, "upsweep: offsets must be integers");
  const std::uint64_t segments =
      std::max<std::uint64_t>(detail::length_of(offsets_first, offsets_last), 1) - 1;
  detail::skeleton::segmented_reduce(values, offsets_first, segments, out, init, op, queue);
  return detail::after(out, segments);
}

template <device_iterator In, device_iterator Offsets, device_output Out, value_argument T>
Out segmented_reduce(const In& values, const Offsets& offsets_first, const Offsets& offsets_last,
                     const Out& out, const T& init, queue_ref queue = {}) {
  return upsweep::segmented_reduce(values, offsets_first, offsets_last, out, init, plus<>{}, queue);
}

/// The offsets may be a range.
template <device_iterator In, any_range Offsets, class... Rest>
auto segmented_reduce(const In& values, Offsets&& offsets, const Rest&... rest) {
  return upsweep::segmented_reduce(values, std::ranges::begin(offsets), std::ranges::end(offsets),
                                   rest...);
}

/// So may the values.
template <any_range Values, class... Rest>
auto segmented_reduce(Values&& values, const Rest&... rest) {
  return upsweep::segmented_reduce(std::ranges::begin(values), rest...);
}

UPSWEEP_USAGE(segmented_reduce, writes_by_ranges, "values, offsets, out, init[, op]")

}  // namespace upsweep
