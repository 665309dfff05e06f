// Folds the runs that one range of keys marks out along an axis.
#pragma once

#include <upsweep/algorithm/nd/scan.hpp>
#include <upsweep/algorithm/unique_copy.hpp>
#include <upsweep/iterator/counting_iterator.hpp>
#include <upsweep/iterator/permutation_iterator.hpp>
#include <upsweep/iterator/usage.hpp>

namespace upsweep::detail::skeleton {

/// Gives each of `n` keys, at least one, the number of its run, and puts -1 after them.
template <class Keys, class Equal>
void number_runs(const Keys& keys, std::uint64_t n, const Equal& equal,
                 const buffer_iterator<cl_long>& runs, const command_queue& queue) {
  skeleton::write_value(cl_long{0}, runs, queue);
  skeleton::scan<scan_kind::inclusive>(
      applying(upsweep::cast<cl_long>(!trace<2>(equal)), keys, keys + 1), n - 1, runs + 1,
      no_initial{}, plus<>{}, queue);
  skeleton::write_value(cl_long{-1}, after(runs, n), queue);
}

/// A scan by key, whose output keeps only the last total of each run that `out` has room for.
template <class In, class Out, class Op>
void reduce_runs(const buffer_iterator<cl_long>& runs, const nd::view<In>& in, std::size_t axis,
                 const nd::view<Out>& out, const Op& op, const command_queue& queue) {
  const axis_lines lines(in.layout(), static_cast<std::int64_t>(axis), in.layout());
  nd::dims only_axis;
  for (std::size_t each = 0; each < in.rank(); ++each) only_axis.push_back(each == axis ? 1 : 0);
  const nd::layout along(in.shape(), only_axis);
  nd::dims other_axes = out.strides();
  const std::int64_t stride = std::exchange(other_axes[axis], 0);
  const std::int64_t lowest = out.layout().bounds().first;
  const nd::layout line_starts(in.shape(), other_axes, out.offset() - lowest);

  const std::int64_t room = out.shape()[axis];
  const auto steps =
      applying(upsweep::select(_1 != _2 && _1 < room, _1, cl_long{-1}), runs, runs + 1);
  const auto places =
      applying(upsweep::select(_1 < 0, _1, _2 + _1 * stride), lines.walk(steps, along),
               lines.walk(counting_iterator<cl_long>(0), line_starts));
  scan_lines<line_work::inclusive_scan>(
      lines, lines.walk(in.base(), in.layout()),
      upsweep::make_permutation_iterator(out.base() + lowest, places), no_initial{}, op, queue,
      by_keys(lines.walk(runs, along), equal_to<>{}));
}

}  // namespace upsweep::detail::skeleton

namespace upsweep::nd {

/// There is a key for each index along `axis`, and all lines share them. Writes each run's first
/// key to `keys_out`, and its totals to the run's index along that axis of `out`. Returns the end
/// of the keys that were written.
///
///     keys a a b, rows 1 2 3 and 4 5 6, axis 1, give a b, and rows 3 3 and 9 6
template <device_iterator Keys, device_iterator In, device_output KeysOut, device_output Out,
          device_function Op, device_function Equal, ending... End>
auto reduce_by_key(const Keys& keys, const view<In>& in, std::int64_t axis, const KeysOut& keys_out,
                   const view<Out>& out, const Op& op, const Equal& equal, const End&... end) {
  namespace skeleton = detail::skeleton;
  const std::size_t along = in.layout().number_of(axis);
  const std::uint64_t length = in.extent(axis);
  dims wanted = in.shape();
  if (out.rank() == in.rank()) wanted[along] = out.extent(axis);
  skeleton::require_shape(out.layout(), wanted, "results");

  detail::reply reply(length, end...);
  detail::arguments bound;
  bound.range(keys, length, detail::access::read);
  bound.range(in.begin(), in.size(), detail::access::read);
  bound.range(out.begin(), out.size(), detail::access::write);
  const command_queue queue = reply.queue_for(bound);
  if (length == 0) return reply.position(keys_out);

  const detail::temporary room(queue.state(), length + 1, sizeof(cl_long));
  const buffer_iterator<cl_long> runs(room.memory(), 0);
  // The results may overwrite the keys.
  const detail::temporary key_room(queue.state(), length, sizeof(detail::value_of<Keys>));
  const buffer_iterator<detail::value_of<Keys>> kept(key_room.memory(), 0);
  skeleton::map(keys, length, kept, queue);
  skeleton::number_runs(kept, length, equal, runs, queue);
  if (reply.waits()) {
    const std::int64_t count = detail::after(runs, length - 1).read(queue) + 1;
    detail::check_range(keys_out, count, detail::access::write);
    if (count > wanted[along]) {
      detail::fail<invalid_argument>(
          "the keys have $0 runs, but the results' shape $1 has room for $2 along axis $3",
          {count, wanted.text(), wanted[along], axis});
    }
  }
  if (out.size() != 0) skeleton::reduce_runs(runs, in, along, out, op, queue);
  skeleton::compact<true>(kept, length, !detail::trace<2>(equal), keys_out, reply);
  return reply.position(keys_out);
}

template <device_iterator Keys, device_iterator In, device_output KeysOut, device_output Out,
          device_function Op, ending... End>
auto reduce_by_key(const Keys& keys, const view<In>& in, std::int64_t axis, const KeysOut& keys_out,
                   const view<Out>& out, const Op& op, const End&... end) {
  return nd::reduce_by_key(keys, in, axis, keys_out, out, op, equal_to<>{}, end...);
}

template <device_iterator Keys, device_iterator In, device_output KeysOut, device_output Out,
          ending... End>
auto reduce_by_key(const Keys& keys, const view<In>& in, std::int64_t axis, const KeysOut& keys_out,
                   const view<Out>& out, const End&... end) {
  return nd::reduce_by_key(keys, in, axis, keys_out, out, plus<>{}, end...);
}

UPSWEEP_USAGE(reduce_by_key, takes_views, "keys, view, axis, keys_out, out_view[, op[, equal]]")

}  // namespace upsweep::nd
