// Counts the elements that fall into each of a row of bins.
#pragma once

#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/iterator/facade.hpp>
#include <upsweep/skeleton/histogram.hpp>

namespace upsweep {

/// Cuts `[low, high)` into `bins` equal bins, and writes how many elements each has. Other elements
/// and NaNs are not counted. Returns the end of the output, and only enqueues.
///
///     histogram(pixels, 256, 0, 256, counts.begin());
template <detail::real_iterator In, detail::real_number Low, detail::real_number High,
          device_output Out>
Out histogram(const In& first, const In& last, std::integral auto bins, Low low, High high,
              const Out& out, queue_ref queue = {}) {
  namespace skeleton = detail::skeleton;
  const cl_uint count = skeleton::checked_bins(bins);
  skeleton::histogram(first, detail::length_of(first, last), count,
                      skeleton::even_bins<detail::value_of<In>>(count, low, high), out, queue);
  return detail::after(out, count);
}

/// The same for the bins `[edges[i], edges[i + 1])`. Edges that fall give unspecified counts.
///
///     elements 1 5 5 9 10, edges 0 5 10, give 1 3
template <detail::real_iterator In, detail::real_iterator Edges, device_output Out>
Out histogram(const In& first, const In& last, const Edges& edges_first, const Edges& edges_last,
              const Out& out, queue_ref queue = {}) {
  namespace skeleton = detail::skeleton;
  const std::uint64_t edges = detail::length_of(edges_first, edges_last);
  if (edges < 2) {
    detail::fail<invalid_argument>("a histogram needs at least 2 edges, and has $0", {edges});
  }
  const cl_uint count = skeleton::checked_bins(edges - 1);
  skeleton::histogram(first, detail::length_of(first, last), count,
                      skeleton::edge_bins<detail::value_of<In>, Edges>{edges_first, edges}, out,
                      queue);
  return detail::after(out, count);
}

/// The edges may be a range.
template <detail::real_iterator In, any_range Edges, device_output Out>
Out histogram(const In& first, const In& last, const Edges& edges, const Out& out,
              queue_ref queue = {}) {
  return upsweep::histogram(first, last, std::ranges::begin(edges), std::ranges::end(edges), out,
                            queue);
}

UPSWEEP_RANGE_FORM(histogram)
UPSWEEP_USAGE(histogram, writes_by_ranges, "first, last, bins, low, high, out")

}  // namespace upsweep
