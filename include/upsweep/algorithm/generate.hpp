// Fills a range with the results of a device function of no arguments.
#pragma once

#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/iterator/function_input_iterator.hpp>
#include <upsweep/skeleton/map.hpp>

namespace upsweep {

/// Calls `generator` exactly once for each element, in any order.
template <device_output Out, device_function Function>
void generate(const Out& first, const Out& last, const Function& generator, queue_ref queue = {}) {
  detail::skeleton::map(upsweep::make_function_input_iterator(generator),
                        detail::length_of(first, last), first, queue);
}

UPSWEEP_RANGE_FORM(generate)
UPSWEEP_USAGE(generate, changes, "first, last, function")

}  // namespace upsweep
