// Finds the order of a range's elements, and leaves them where they are.
#pragma once

#include <limits>
#include <upsweep/algorithm/sort_by_key.hpp>
#include <upsweep/iterator/counting_iterator.hpp>
#include <upsweep/iterator/transform_iterator.hpp>
#include <upsweep/skeleton/host_result.hpp>
#include <upsweep/skeleton/map.hpp>

namespace upsweep {

/// Writes the elements' positions, in the order that a stable sort would put the elements in.
/// Returns the end of the output.
///
///     30 10 20 gives 1 2 0
template <device_iterator In, device_output Out, device_function Compare,
          device_function Projection>
Out argsort(const In& first, const In& last, const Out& out, const Compare& compare,
            const Projection& projection, queue_ref queue = {}) {
  using index = detail::element_for<std::uint64_t, Out>;
  static_assert(std::is_integral_v<index>, "upsweep: argsort writes positions, which are integers");
  const std::uint64_t n = detail::length_of(first, last);
  if (n == 0) return out;
  if (n - 1 > static_cast<std::uint64_t>(std::numeric_limits<index>::max())) {
    detail::fail<invalid_argument>("positions up to $0 do not fit a $1. Use a wider output.",
                                   {n - 1, type_name<index>()});
  }
  const auto keyed =
      upsweep::make_zip_iterator(detail::applying(projection, first), counting_iterator<index>(0));
  using item = detail::value_of<decltype(keyed)>;
  const command_queue chosen = detail::skeleton::queue_of(keyed, n, queue, out);
  const detail::temporary room(chosen.state(), n, sizeof(item));
  const buffer_iterator<item> items(room.memory(), 0);
  detail::skeleton::map(keyed, n, items, chosen);
  detail::skeleton::sort(items, n, compare, upsweep::get<0>(), chosen);
  detail::skeleton::map(detail::applying(upsweep::get<1>(), items), n, out, chosen);
  return detail::after(out, n);
}

template <device_iterator In, device_output Out, device_function Compare>
Out argsort(const In& first, const In& last, const Out& out, const Compare& compare,
            queue_ref queue = {}) {
  return upsweep::argsort(first, last, out, compare, identity<>{}, queue);
}

template <device_iterator In, device_output Out>
Out argsort(const In& first, const In& last, const Out& out, queue_ref queue = {}) {
  return upsweep::argsort(first, last, out, less<>{}, queue);
}

UPSWEEP_RANGE_FORM(argsort)

}  // namespace upsweep
