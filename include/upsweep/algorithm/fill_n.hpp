// Sets a number of elements to one value.
#pragma once

#include <upsweep/algorithm/fill.hpp>

namespace upsweep {

/// Returns their end.
template <device_output Out, std::integral Count, class T>
requires detail::fills<T, Out> Out fill_n(const Out& first, Count count, const T& value,
                                          queue_ref queue = {}) {
  Out last = detail::after(first, detail::count_of(count));
  upsweep::fill(first, last, value, queue);
  return last;
}

UPSWEEP_USAGE(fill_n, changes, "first, count, value")

}  // namespace upsweep
