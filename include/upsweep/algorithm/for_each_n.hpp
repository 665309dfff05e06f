// Calls a function once for each of a number of elements.
#pragma once

#include <upsweep/algorithm/for_each.hpp>

namespace upsweep {

/// Returns their end.
template <device_iterator In, std::integral Count, device_function Function>
In for_each_n(const In& first, Count count, const Function& function, queue_ref queue = {}) {
  In last = detail::after(first, detail::count_of(count));
  upsweep::for_each(first, last, function, queue);
  return last;
}

UPSWEEP_USAGE(for_each_n, reads, "first, count, function")

}  // namespace upsweep
