// Applies a function to the elements of views, with broadcasting.
#pragma once

#include <upsweep/iterator/expression_iterator.hpp>
#include <upsweep/iterator/usage.hpp>
#include <upsweep/skeleton/nd_map.hpp>

namespace upsweep::nd {

/// `out = function(a)`, element by element. Each input is broadcast to the output's shape, and may
/// overlap the output in any way.
template <device_iterator A, device_output Out, device_function Function>
void transform(const view<A>& a, const view<Out>& out, const Function& function,
               queue_ref queue = {}) {
  detail::skeleton::nd_map(out, function, queue, a);
}

///     nd::transform(matrix, column_means, matrix, _1 - _2);
template <device_iterator A, device_iterator B, device_output Out, device_function Function>
void transform(const view<A>& a, const view<B>& b, const view<Out>& out, const Function& function,
               queue_ref queue = {}) {
  detail::skeleton::nd_map(out, function, queue, a, b);
}

template <device_iterator A, device_iterator B, device_iterator C, device_output Out,
          device_function Function>
void transform(const view<A>& a, const view<B>& b, const view<C>& c, const view<Out>& out,
               const Function& function, queue_ref queue = {}) {
  detail::skeleton::nd_map(out, function, queue, a, b, c);
}

///     nd::copy(matrix.transposed(), result);
template <device_iterator In, device_output Out>
void copy(const view<In>& in, const view<Out>& out, queue_ref queue = {}) {
  nd::transform(in, out, _1, queue);
}

/// Sets every element of the view to `value`.
template <device_output Out, value_argument T>
void fill(const view<Out>& out, const T& value, queue_ref queue = {}) {
  const layout places =
      out.layout().permuted(detail::skeleton::memory_order(out.layout(), out.layout()));
  detail::skeleton::map(detail::first_element(value), out.size(), iterator<Out>(out.base(), places),
                        queue);
}

UPSWEEP_USAGE(transform, takes_views, "view, [second_view, [third_view,]] out_view, function")
UPSWEEP_USAGE(copy, takes_views, "view, out_view")
UPSWEEP_USAGE(fill, takes_views, "view, value")

}  // namespace upsweep::nd
