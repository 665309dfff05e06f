// Sorts each line along an axis, stably.
#pragma once

#include <optional>
#include <upsweep/algorithm/nd/transform.hpp>
#include <upsweep/iterator/usage.hpp>
#include <upsweep/skeleton/host_result.hpp>
#include <upsweep/skeleton/segmented_sort.hpp>

namespace upsweep::detail::skeleton {

/// The order of a layout's axes in memory, but with `axis` last.
inline nd::dims lines_last(const nd::layout& places, std::int64_t axis) {
  const auto along = static_cast<std::int64_t>(places.number_of(axis));
  nd::dims order;
  for (const std::int64_t each : memory_order(places, places)) {
    if (each != along) order.push_back(each);
  }
  order.push_back(along);
  return order;
}

/// The rows of a view, one after another: where they are if they lie so, and else in a temporary.
template <class T>
class dense_rows {
 public:
  /// Throws if the view cannot be written.
  dense_rows(const nd::view<buffer_iterator<T>>& rows, const command_queue& queue)
      : rows_(rows), packed_(rows), queue_(queue) {
    check_range(rows.begin(), rows.size(), access::write);
    if (nd_numbering(rows.layout()).is_dense) {
      // A later layout must build nothing.
      const auto none = rows.sliced(0, 0, 0);
      nd_map_or_prepare(none, _1, queue, none);
    } else {
      room_.emplace(queue.state(), rows.size(), sizeof(T));
      packed_ = {buffer_iterator<T>(room_->memory(), 0), rows.shape()};
    }
  }

  const nd::view<buffer_iterator<T>>& view() const { return packed_; }
  buffer_iterator<T> begin() const { return packed_.base() + packed_.offset(); }

  void load() const {
    if (room_) nd::copy(rows_, packed_, queue_);
  }
  void store() const {
    if (room_) nd::copy(packed_, rows_, queue_);
  }

 private:
  nd::view<buffer_iterator<T>> rows_;
  nd::view<buffer_iterator<T>> packed_;
  const command_queue& queue_;
  std::optional<temporary> room_;
};

template <class It, class Compare, class Projection>
void sort_rows(const It& first, const nd::layout& rows, const Compare& compare,
               const Projection& projection, const command_queue& queue) {
  const std::int64_t length = rows.extent(-1);
  const auto offsets = applying(_1 * length, counting_iterator<std::int64_t>(0));
  skeleton::segmented_sort(first, rows.size(), offsets, after(offsets, rows.size() / length + 1),
                           compare, projection, queue);
}

}  // namespace upsweep::detail::skeleton

namespace upsweep::nd {

/// Sorts in place. Unless the lines lie one after another, it takes a copy of them as scratch.
template <device_value T, device_function Compare>
void sort(const view<buffer_iterator<T>>& values, std::int64_t axis, const Compare& compare,
          queue_ref queue = {}) {
  namespace skeleton = detail::skeleton;
  const auto rows = values.permuted(skeleton::lines_last(values.layout(), axis));
  if (rows.size() == 0) return;
  const command_queue chosen = skeleton::queue_of(rows.begin(), rows.size(), queue);
  const skeleton::dense_rows packed(rows, chosen);
  packed.load();
  skeleton::sort_rows(packed.begin(), rows.layout(), compare, identity<>{}, chosen);
  packed.store();
}

template <device_value T>
void sort(const view<buffer_iterator<T>>& values, std::int64_t axis, queue_ref queue = {}) {
  nd::sort(values, axis, less<>{}, queue);
}

/// Gives each value the place of its key. Both views have the same shape.
template <device_value Key, device_value T, device_function Compare>
void sort_by_key(const view<buffer_iterator<Key>>& keys, const view<buffer_iterator<T>>& values,
                 std::int64_t axis, const Compare& compare, queue_ref queue = {}) {
  namespace skeleton = detail::skeleton;
  skeleton::require_shape(values.layout(), keys.shape(), "values");
  const dims order = skeleton::lines_last(keys.layout(), axis);
  if (keys.size() == 0) return;
  const command_queue chosen = skeleton::queue_of(keys.begin(), keys.size(), queue, values.begin());
  const skeleton::dense_rows key_rows(keys.permuted(order), chosen);
  const skeleton::dense_rows value_rows(values.permuted(order), chosen);
  key_rows.load();
  value_rows.load();
  skeleton::sort_rows(upsweep::make_zip_iterator(key_rows.begin(), value_rows.begin()),
                      key_rows.view().layout(), compare, upsweep::get<0>(), chosen);
  key_rows.store();
  value_rows.store();
}

template <device_value Key, device_value T>
void sort_by_key(const view<buffer_iterator<Key>>& keys, const view<buffer_iterator<T>>& values,
                 std::int64_t axis, queue_ref queue = {}) {
  nd::sort_by_key(keys, values, axis, less<>{}, queue);
}

/// Writes, for each line, its indices in the order that `sort` would put its elements in.
template <device_iterator In, std::integral Index, device_function Compare>
void argsort(const view<In>& in, std::int64_t axis, const view<buffer_iterator<Index>>& positions,
             const Compare& compare, queue_ref queue = {}) {
  namespace skeleton = detail::skeleton;
  using key = detail::value_of<In>;
  skeleton::require_shape(positions.layout(), in.shape(), "positions");
  const dims order = skeleton::lines_last(positions.layout(), axis);
  if (in.size() == 0) return;
  detail::require_positions<buffer_iterator<Index>>(in.extent(axis));
  const command_queue chosen = skeleton::queue_of(in.begin(), in.size(), queue, positions.begin());
  const skeleton::dense_rows indices(positions.permuted(order), chosen);
  const detail::temporary room(chosen.state(), in.size(), sizeof(key));
  const view keys(buffer_iterator<key>(room.memory(), 0), indices.view().shape());
  nd::copy(in.permuted(order), keys, chosen);
  nd::copy(view(counting_iterator<Index>(0), {in.extent(axis)}), indices.view(), chosen);
  skeleton::sort_rows(upsweep::make_zip_iterator(keys.base(), indices.begin()), keys.layout(),
                      compare, upsweep::get<0>(), chosen);
  indices.store();
}

template <device_iterator In, std::integral Index>
void argsort(const view<In>& in, std::int64_t axis, const view<buffer_iterator<Index>>& positions,
             queue_ref queue = {}) {
  nd::argsort(in, axis, positions, less<>{}, queue);
}

UPSWEEP_USAGE(sort, takes_views, "view, axis[, compare]")
UPSWEEP_USAGE(sort_by_key, takes_views, "keys_view, values_view, axis[, compare]")
UPSWEEP_USAGE(argsort, takes_views, "view, axis, positions_view[, compare]")

}  // namespace upsweep::nd
