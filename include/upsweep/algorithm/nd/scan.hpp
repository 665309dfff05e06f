// Running totals along an axis.
#pragma once

#include <upsweep/iterator/usage.hpp>
#include <upsweep/skeleton/along.hpp>
#include <upsweep/skeleton/axis_order.hpp>
#include <upsweep/skeleton/scan.hpp>

namespace upsweep::detail::skeleton {

/// `first`, `out` and the keys of `cuts` walk `lines`.
template <line_work Work, class In, class Out, class Init, class Op, class Segments = unsegmented>
void scan_lines(const axis_lines& lines, const In& first, const Out& out, const Init& init,
                const Op& op, queue_ref queue, const Segments& cuts = {}) {
  bind_scan(
      first, lines.elements(), out, init, op, cuts,
      [&](arguments& bound, const fold_traits& fold, bool segmented, const typed_hooks& hooks) {
        run_lines(bound, {lines.slabs, lines.length, lines.width},
                  {fold, fold.accumulator, Work, segmented}, hooks, queue);
      });
}

template <line_work Work, class In, class Out, class Init, class Op, class... Keys,
          class Equal = equal_to<>>
void scan_along(const nd::view<In>& in, std::int64_t axis, const nd::view<Out>& out,
                const Init& init, const Op& op, queue_ref queue, const Equal& equal = {},
                const nd::view<Keys>&... keys) {
  require_shape(out.layout(), in.shape(), "results");
  const axis_lines lines(in.layout(), axis, out.layout());
  scan_lines<Work>(
      lines, lines.walk(in.base(), in.layout()), lines.walk(out.base(), out.layout()), init, op,
      queue, by_keys(lines.walk(keys.base(), keys.layout().broadcast_to(in.shape())), equal)...);
}

}  // namespace upsweep::detail::skeleton

namespace upsweep::nd {

/// Scans each line along `axis` into `out`, which has the same shape and may be `in`.
///
///     nd::inclusive_scan(image, 0, sums);
///     nd::inclusive_scan(sums, 1, sums);  // a summed-area table
template <device_iterator In, device_output Out, device_function Op>
void inclusive_scan(const view<In>& in, std::int64_t axis, const view<Out>& out, const Op& op,
                    queue_ref queue = {}) {
  namespace skeleton = detail::skeleton;
  skeleton::scan_along<skeleton::line_work::inclusive_scan>(in, axis, out, skeleton::no_initial{},
                                                            op, queue);
}

template <device_iterator In, device_output Out>
void inclusive_scan(const view<In>& in, std::int64_t axis, const view<Out>& out,
                    queue_ref queue = {}) {
  nd::inclusive_scan(in, axis, out, plus<>{}, queue);
}

/// Running totals along `axis` that start from `init`, and stop before each element.
template <device_iterator In, device_output Out, value_argument T, device_function Op>
void exclusive_scan(const view<In>& in, std::int64_t axis, const view<Out>& out, const T& init,
                    const Op& op, queue_ref queue = {}) {
  namespace skeleton = detail::skeleton;
  skeleton::scan_along<skeleton::line_work::exclusive_scan>(in, axis, out, init, op, queue);
}

template <device_iterator In, device_output Out, value_argument T>
void exclusive_scan(const view<In>& in, std::int64_t axis, const view<Out>& out, const T& init,
                    queue_ref queue = {}) {
  nd::exclusive_scan(in, axis, out, init, plus<>{}, queue);
}

template <device_iterator In, device_output Out>
void exclusive_scan(const view<In>& in, std::int64_t axis, const view<Out>& out,
                    queue_ref queue = {}) {
  nd::exclusive_scan(in, axis, out, detail::value_of<In>{}, queue);
}

/// A scan starts again wherever `equal(previous key, key)` fails along `axis`. The keys are
/// broadcast to the shape of `in`.
template <device_iterator Keys, device_iterator In, device_output Out, device_function Equal,
          device_function Op>
void inclusive_scan_by_key(const view<Keys>& keys, const view<In>& in, std::int64_t axis,
                           const view<Out>& out, const Equal& equal, const Op& op,
                           queue_ref queue = {}) {
  namespace skeleton = detail::skeleton;
  skeleton::scan_along<skeleton::line_work::inclusive_scan>(in, axis, out, skeleton::no_initial{},
                                                            op, queue, equal, keys);
}

template <device_iterator Keys, device_iterator In, device_output Out>
void inclusive_scan_by_key(const view<Keys>& keys, const view<In>& in, std::int64_t axis,
                           const view<Out>& out, queue_ref queue = {}) {
  nd::inclusive_scan_by_key(keys, in, axis, out, equal_to<>{}, plus<>{}, queue);
}

/// An exclusive scan along `axis` that starts again from `init` wherever the key changes.
template <device_iterator Keys, device_iterator In, device_output Out, value_argument T,
          device_function Equal, device_function Op>
void exclusive_scan_by_key(const view<Keys>& keys, const view<In>& in, std::int64_t axis,
                           const view<Out>& out, const T& init, const Equal& equal, const Op& op,
                           queue_ref queue = {}) {
  namespace skeleton = detail::skeleton;
  skeleton::scan_along<skeleton::line_work::exclusive_scan>(in, axis, out, init, op, queue, equal,
                                                            keys);
}

template <device_iterator Keys, device_iterator In, device_output Out, value_argument T>
void exclusive_scan_by_key(const view<Keys>& keys, const view<In>& in, std::int64_t axis,
                           const view<Out>& out, const T& init, queue_ref queue = {}) {
  nd::exclusive_scan_by_key(keys, in, axis, out, init, equal_to<>{}, plus<>{}, queue);
}

UPSWEEP_USAGE(inclusive_scan, takes_views, "view, axis, out_view[, op]")
UPSWEEP_USAGE(exclusive_scan, takes_views, "view, axis, out_view[, init[, op]]")
UPSWEEP_USAGE(inclusive_scan_by_key, takes_views, "keys_view, view, axis, out_view[, equal, op]")
UPSWEEP_USAGE(exclusive_scan_by_key, takes_views,
              "keys_view, view, axis, out_view, init[, equal, op]")

}  // namespace upsweep::nd
