// Copies the elements that fail a predicate.
#pragma once

#include <upsweep/algorithm/copy_if.hpp>

namespace upsweep {

/// Returns the end of the output.
template <device_iterator In, device_output Out, device_function Predicate, ending... End>
auto remove_copy_if(const In& first, const In& last, const Out& out, const Predicate& unwanted,
                    const End&... end) {
  return upsweep::copy_if(first, last, out, !detail::trace<1>(unwanted), end...);
}

UPSWEEP_RANGE_FORM(remove_copy_if)
UPSWEEP_USAGE(remove_copy_if, writes, "first, last, out, predicate")

}  // namespace upsweep
