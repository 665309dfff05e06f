// Folds the values of each run of equal keys.
#pragma once

#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/algorithm/reply.hpp>
#include <upsweep/functional/trace.hpp>
#include <upsweep/iterator/facade.hpp>
#include <upsweep/skeleton/compact.hpp>

namespace upsweep {

/// Writes each run's first key and its total, and returns the ends of both outputs. As in
/// Boost.Compute, the operator comes before the equality.
///
///     keys a a b b b, values 1 2 3 4 5, give a b and 3 12
template <device_iterator Keys, device_iterator In, device_output KeysOut, device_output Out,
          device_function Op, device_function Equal, ending... End>
auto reduce_by_key(const Keys& keys_first, const Keys& keys_last, const In& values,
                   const KeysOut& keys_out, const Out& out, const Op& op, const Equal& equal,
                   const End&... end) {
  using fold = detail::skeleton::fold<In, Op, detail::skeleton::no_initial, detail::value_of<Out>>;
  const fold folded(values, {}, op);
  const std::uint64_t n = detail::length_of(keys_first, keys_last);
  detail::reply reply(n, end...);
  detail::skeleton::compact<true>(keys_first, n, !detail::trace<2>(equal), keys_out, reply,
                                  detail::skeleton::fold_runs<fold, Out>{folded, out});
  return reply.ends(keys_out, out);
}

template <device_iterator Keys, device_iterator In, device_output KeysOut, device_output Out,
          device_function Op, ending... End>
auto reduce_by_key(const Keys& keys_first, const Keys& keys_last, const In& values,
                   const KeysOut& keys_out, const Out& out, const Op& op, const End&... end) {
  return upsweep::reduce_by_key(keys_first, keys_last, values, keys_out, out, op, equal_to<>{},
                                end...);
}

template <device_iterator Keys, device_iterator In, device_output KeysOut, device_output Out,
          ending... End>
auto reduce_by_key(const Keys& keys_first, const Keys& keys_last, const In& values,
                   const KeysOut& keys_out, const Out& out, const End&... end) {
  return upsweep::reduce_by_key(keys_first, keys_last, values, keys_out, out, plus<>{}, end...);
}

UPSWEEP_RANGE_FORM(reduce_by_key)
UPSWEEP_USAGE(reduce_by_key, writes, "first, last, values, keys_out, out[, op[, equal]]")

}  // namespace upsweep
