// Applies a function to the elements that satisfy a predicate.
#pragma once

#include <upsweep/algorithm/copy_if.hpp>

namespace upsweep {

/// Writes the results without gaps, and returns their end. `function` sees only kept elements.
template <device_iterator In, device_output Out, device_function Function,
          device_function Predicate, ending... End>
auto transform_if(const In& first, const In& last, const Out& out, const Function& function,
                  const Predicate& keep, const End&... end) {
  const std::uint64_t n = detail::length_of(first, last);
  detail::reply reply(n, end...);
  detail::skeleton::compact<false>(first, n, detail::compose(keep, _2),
                                   upsweep::make_transform_output_iterator(out, function), reply);
  return reply.position(out);
}

UPSWEEP_RANGE_FORM(transform_if)
UPSWEEP_USAGE(transform_if, writes, "first, last, out, function, predicate")

}  // namespace upsweep
