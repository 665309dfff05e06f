// Folds each line along an axis to one value.
#pragma once

#include <upsweep/algorithm/nd/transform.hpp>
#include <upsweep/iterator/usage.hpp>
#include <upsweep/skeleton/along.hpp>

namespace upsweep::detail::skeleton {

[[noreturn]] UPSWEEP_COLD inline void fail_empty_axis(const nd::layout& in, std::int64_t axis,
                                                      const char* lack) {
  fail<invalid_argument>("axis $0 of the shape $1 is empty, so $2",
                         {axis, in.shape().text(), lack});
}

template <class In, class Out, class Init, class Op>
void reduce_along(const nd::view<In>& in, std::int64_t axis, const nd::view<Out>& out,
                  const Init& init, const Op& op, queue_ref queue) {
  using folding = fold<nd::iterator<In>, Op, Init, value_of<Out>>;
  using accumulator = typename folding::accumulator;
  static_assert(sizeof(converted<accumulator, value_of<Out>>) != 0);
  const nd::layout results = one_for_each_line(in.layout(), axis, out.layout());
  const axis_lines lines(in.layout(), axis, results);
  if (lines.count() == 0) return;
  if (lines.length == 0) {
    if constexpr (folding::traits.has_initial)
      return nd::fill(out, detail::value_as<accumulator>(init), queue);
    fail_empty_axis(in.layout(), axis, "its totals need an initial value");
  }

  const auto first = lines.walk(in.base(), in.layout());
  const auto result = lines.walk(out.base(), results);
  const folding folded(first, init, op);
  arguments bound;
  folded.bind(bound, lines.elements());
  bound.range(result, lines.count(), access::write);
  const auto define = [&](program_text& program) {
    folded.define(program);
    define_writer<accumulator>(program, "output", result);
  };
  run_lines(bound, {lines.slabs, lines.length, lines.width},
            {folding::traits, type_of<accumulator>, line_work::reduce, false}, define, queue);
}

}  // namespace upsweep::detail::skeleton

namespace upsweep::nd {

/// Folds `init` and each line along `axis`, keeping their order. `out` has the shape of `in`, but
/// lacks that axis or has it with extent 1.
///
///     nd::reduce(matrix, 0, column_sums);
template <device_iterator In, device_output Out, value_argument T, device_function Op>
void reduce(const view<In>& in, std::int64_t axis, const view<Out>& out, const T& init,
            const Op& op, queue_ref queue = {}) {
  detail::skeleton::reduce_along(in, axis, out, init, op, queue);
}

template <device_iterator In, device_output Out, value_argument T>
void reduce(const view<In>& in, std::int64_t axis, const view<Out>& out, const T& init,
            queue_ref queue = {}) {
  nd::reduce(in, axis, out, init, plus<>{}, queue);
}

template <device_iterator In, device_output Out>
void reduce(const view<In>& in, std::int64_t axis, const view<Out>& out, queue_ref queue = {}) {
  nd::reduce(in, axis, out, detail::value_of<In>{}, queue);
}

/// Without an initial value, the axis must not be empty.
template <device_iterator In, device_output Out, device_function Op>
void reduce(const view<In>& in, std::int64_t axis, const view<Out>& out, const Op& op,
            queue_ref queue = {}) {
  detail::skeleton::reduce_along(in, axis, out, detail::skeleton::no_initial{}, op, queue);
}

UPSWEEP_USAGE(reduce, takes_views, "view, axis, out_view[, init][, op]")

}  // namespace upsweep::nd
