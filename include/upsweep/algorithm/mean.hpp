// Finds the mean of a range.
#pragma once

#include <upsweep/algorithm/mean_and_variance.hpp>

namespace upsweep {

/// The first result of `mean_and_variance`.
template <detail::real_iterator In, detail::result_or_queue... End>
auto mean(const In& first, const In& last, const End&... end) {
  return detail::statistic<detail::moment::mean, In>(first, last, 0).give(end...);
}

UPSWEEP_RANGE_FORM(mean)
UPSWEEP_USAGE(mean, reads, "first, last")

}  // namespace upsweep
