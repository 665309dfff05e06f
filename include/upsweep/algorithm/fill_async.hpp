// Fills a range, and tells when that is done.
#pragma once

#include <upsweep/algorithm/fill.hpp>
#include <upsweep/core/future.hpp>

namespace upsweep {

/// As `fill`, which does not block either, but with a future to wait for.
template <device_output Out, class T>
requires detail::fills<T, Out> future<void> fill_async(const Out& first, const Out& last,
                                                       const T& value, queue_ref queue = {}) {
  detail::arguments bound;
  bound.range(first, detail::length_of(first, last), detail::access::write);
  const command_queue chosen = detail::choose_queue(queue, bound);
  upsweep::fill(first, last, value, chosen);
  event done = chosen.enqueue_marker();
  chosen.flush();
  return future<void>(std::move(done), chosen);
}

UPSWEEP_RANGE_FORM(fill_async)
UPSWEEP_USAGE(fill_async, changes, "first, last, value")

}  // namespace upsweep
