// Copies the greatest keys of a range, and their values.
#pragma once

#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/functional/members.hpp>
#include <upsweep/iterator/zip_iterator.hpp>
#include <upsweep/skeleton/select.hpp>

namespace upsweep {

/// As `top_k`. Returns the ends of both outputs. With a `counting_iterator` for `values`, it gives
/// the keys' positions.
///
///     keys 2 7 2 9 and values a b c d with k = 3 give 9 7 2 and d b a
template <device_iterator Keys, device_iterator Values, device_output KeysOut,
          device_output ValuesOut, device_function Compare>
std::pair<KeysOut, ValuesOut> top_k_by_key(const Keys& first, const Keys& last,
                                           const Values& values, std::integral auto k,
                                           const KeysOut& keys_out, const ValuesOut& values_out,
                                           const Compare& compare, queue_ref queue = {}) {
  const std::uint64_t n = detail::length_of(first, last);
  const std::uint64_t count = std::min(detail::count_of(k), n);
  detail::skeleton::select_sorted(upsweep::make_zip_iterator(first, values), n, count,
                                  upsweep::make_zip_iterator(keys_out, values_out), compare,
                                  upsweep::get<0>(), queue);
  return {detail::after(keys_out, count), detail::after(values_out, count)};
}

template <device_iterator Keys, device_iterator Values, device_output KeysOut,
          device_output ValuesOut>
std::pair<KeysOut, ValuesOut> top_k_by_key(const Keys& first, const Keys& last,
                                           const Values& values, std::integral auto k,
                                           const KeysOut& keys_out, const ValuesOut& values_out,
                                           queue_ref queue = {}) {
  return upsweep::top_k_by_key(first, last, values, k, keys_out, values_out, greater<>{}, queue);
}

UPSWEEP_RANGE_FORM(top_k_by_key)
UPSWEEP_USAGE(top_k_by_key, writes, "first, last, values, k, keys_out, values_out[, compare]")

}  // namespace upsweep
