// Fills a number of elements with the results of a device function of no arguments.
#pragma once

#include <upsweep/algorithm/generate.hpp>

namespace upsweep {

/// Returns their end.
template <device_output Out, std::integral Count, device_function Function>
Out generate_n(const Out& first, Count count, const Function& generator, queue_ref queue = {}) {
  Out last = detail::after(first, detail::count_of(count));
  upsweep::generate(first, last, generator, queue);
  return last;
}

UPSWEEP_USAGE(generate_n, changes, "first, count, function")

}  // namespace upsweep
