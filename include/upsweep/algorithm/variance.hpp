// Finds the variance of a range.
#pragma once

#include <upsweep/algorithm/mean_and_variance.hpp>

namespace upsweep {

/// The second result of `mean_and_variance`.
template <detail::real_iterator In, detail::result_or_queue... End>
auto variance(const In& first, const In& last, std::integral auto correction, const End&... end) {
  return detail::statistic<detail::moment::variance, In>(first, last, correction).give(end...);
}

template <detail::real_iterator In, detail::result_or_queue... End>
auto variance(const In& first, const In& last, const End&... end) {
  return upsweep::variance(first, last, 0, end...);
}

UPSWEEP_RANGE_FORM(variance)
UPSWEEP_USAGE(variance, reads, "first, last[, correction]")

}  // namespace upsweep
