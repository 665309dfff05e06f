// Finds the least or greatest element of each line along an axis.
#pragma once

#include <upsweep/algorithm/nd/reduce.hpp>
#include <upsweep/functional/order.hpp>
#include <upsweep/iterator/discard_iterator.hpp>
#include <upsweep/iterator/usage.hpp>

namespace upsweep::nd {

/// Writes the index of the first least element of each line along `axis` to `positions`, and that
/// element to `values`. Both have a shape that `reduce` could write.
template <device_iterator In, device_output Positions, device_output Values,
          device_function Compare = less<>>
void argmin(const view<In>& in, std::int64_t axis, const view<Positions>& positions,
            const view<Values>& values, const Compare& compare = {}, queue_ref queue = {}) {
  namespace skeleton = detail::skeleton;
  using element = detail::value_of<In>;
  const layout places = skeleton::one_for_each_line(in.layout(), axis, positions.layout());
  const layout value_places = skeleton::one_for_each_line(in.layout(), axis, values.layout());
  const skeleton::axis_lines lines(in.layout(), axis, places);
  if (lines.count() == 0) return;
  if (lines.length == 0) skeleton::fail_empty_axis(in.layout(), axis, "it has no extrema");
  detail::require_positions<Positions>(lines.length);

  const auto first = lines.walk(in.base(), in.layout());
  const auto found = lines.walk(positions.base(), places);
  const auto extrema = lines.walk(values.base(), value_places);
  const auto order = detail::order_of(compare);
  detail::arguments bound;
  bound.range(first, lines.elements(), detail::access::read);
  order.bind(bound);
  bound.range(found, lines.count(), detail::access::write);
  bound.range(extrema, lines.count(), detail::access::write);
  const auto define = [&](detail::program_text& program) {
    detail::define_reader<element>(program, "input", first);
    detail::define_hook<bool, element, element>(program, "precedes", order);
    detail::define_writer<cl_ulong>(program, "output", found);
    detail::define_writer<element>(program, "extrema", extrema);
  };
  constexpr skeleton::fold_traits placed{detail::type_of<std::pair<element, cl_ulong>>,
                                         sizeof(std::pair<element, cl_ulong>),
                                         true,
                                         false,
                                         true,
                                         false};
  skeleton::run_lines(bound, {lines.slabs, lines.length, lines.width},
                      {placed, detail::type_of<element>, skeleton::line_work::locate, false},
                      define, queue);
}

template <device_iterator In, device_output Positions, device_function Compare = less<>>
void argmin(const view<In>& in, std::int64_t axis, const view<Positions>& positions,
            const Compare& compare = {}, queue_ref queue = {}) {
  nd::argmin(in, axis, positions, view(discard_iterator(), positions.shape()), compare, queue);
}

template <device_iterator In, device_output Positions, device_output Values>
void argmin(const view<In>& in, std::int64_t axis, const view<Positions>& positions,
            const view<Values>& values, queue_ref queue) {
  nd::argmin(in, axis, positions, values, less<>{}, queue);
}

template <device_iterator In, device_output Positions>
void argmin(const view<In>& in, std::int64_t axis, const view<Positions>& positions,
            queue_ref queue) {
  nd::argmin(in, axis, positions, less<>{}, queue);
}

/// The same for the first greatest element. By default, a NaN is greatest.
template <device_iterator In, device_output Positions, device_output Values,
          device_function Compare = less<>>
void argmax(const view<In>& in, std::int64_t axis, const view<Positions>& positions,
            const view<Values>& values, const Compare& compare = {}, queue_ref queue = {}) {
  nd::argmin(in, axis, positions, values, detail::precedes(compare, _2, _1), queue);
}

template <device_iterator In, device_output Positions, device_function Compare = less<>>
void argmax(const view<In>& in, std::int64_t axis, const view<Positions>& positions,
            const Compare& compare = {}, queue_ref queue = {}) {
  nd::argmin(in, axis, positions, detail::precedes(compare, _2, _1), queue);
}

template <device_iterator In, device_output Positions, device_output Values>
void argmax(const view<In>& in, std::int64_t axis, const view<Positions>& positions,
            const view<Values>& values, queue_ref queue) {
  nd::argmax(in, axis, positions, values, less<>{}, queue);
}

template <device_iterator In, device_output Positions>
void argmax(const view<In>& in, std::int64_t axis, const view<Positions>& positions,
            queue_ref queue) {
  nd::argmax(in, axis, positions, less<>{}, queue);
}

UPSWEEP_USAGE(argmin, takes_views, "view, axis, positions_view[, values_view][, compare]")
UPSWEEP_USAGE(argmax, takes_views, "view, axis, positions_view[, values_view][, compare]")

}  // namespace upsweep::nd
