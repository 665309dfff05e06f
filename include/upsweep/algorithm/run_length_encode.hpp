// Writes each run of equal elements as its first element and its length.
#pragma once

#include <upsweep/algorithm/reduce_by_key.hpp>
#include <upsweep/iterator/constant_iterator.hpp>

namespace upsweep {

/// Returns the ends of both outputs.
///
///     a a b b b gives a b and 2 3
template <device_iterator In, device_output KeysOut, device_output Out, device_function Equal,
          ending... End>
auto run_length_encode(const In& first, const In& last, const KeysOut& elements_out,
                       const Out& lengths_out, const Equal& equal, const End&... end) {
  using length =
      std::conditional_t<sizeof(detail::element_for<cl_ulong, Out>) == 8, cl_ulong, cl_uint>;
  return upsweep::reduce_by_key(first, last, constant_iterator<length>(1), elements_out,
                                lengths_out, plus<>{}, equal, end...);
}

template <device_iterator In, device_output KeysOut, device_output Out, ending... End>
auto run_length_encode(const In& first, const In& last, const KeysOut& elements_out,
                       const Out& lengths_out, const End&... end) {
  return upsweep::run_length_encode(first, last, elements_out, lengths_out, equal_to<>{}, end...);
}

UPSWEEP_RANGE_FORM(run_length_encode)
UPSWEEP_USAGE(run_length_encode, writes, "first, last, elements_out, lengths_out[, equal]")

}  // namespace upsweep
