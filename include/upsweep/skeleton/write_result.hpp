// Puts one value where a caller asked for it.
#pragma once

#include <upsweep/iterator/expression_iterator.hpp>
#include <upsweep/skeleton/map.hpp>

namespace upsweep::detail::skeleton {

/// Enqueues `*out = value`, for a host value or an expression of scalars.
template <class T, class Out>
void write_value(const T& value, const Out& out, queue_ref queue) {
  skeleton::map(detail::first_element(value), 1, out, queue);
}

/// What a `result_target` holds.
template <class Result>
using result_value_t = std::iter_value_t<decltype(detail::target_of(std::declval<Result>()))>;

/// Has `source.write(out, queue)` enqueue a result for the device, or stores `source.read(queue)`
/// on the host.
template <class Source, result_target Result>
void write_result(const Source& source, Result result, queue_ref queue) {
  auto target = detail::target_of(std::move(result));
  if constexpr (device_output<decltype(target)>) {
    source.write(target, queue);
  } else {
    *target = static_cast<result_value_t<Result>>(source.read(queue));
  }
}

}  // namespace upsweep::detail::skeleton
