// Running totals, folded from the left.
#pragma once

#include <upsweep/algorithm/inclusive_scan.hpp>
#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/skeleton/left_fold.hpp>

namespace upsweep {

/// With a built-in associative operator, this is `inclusive_scan`. `std` allows any other too, so
/// that gets the strict left fold, which runs in one work-item and is slow.
template <device_iterator In, device_output Out, device_function Op>
Out partial_sum(const In& first, const In& last, const Out& out, const Op& op,
                queue_ref queue = {}) {
  using element = detail::value_of<In>;
  using folding = detail::fold_operator<Op, element, element, detail::value_of<Out>>;
  if constexpr (folding::is_builtin) {
    return upsweep::inclusive_scan(first, last, out, op, queue);
  } else {
    const std::uint64_t n = detail::length_of(first, last);
    if (n == 0) return out;
    detail::skeleton::left_fold<typename folding::accumulator>(
        first, n, detail::skeleton::no_initial{}, op, out, queue);
    return detail::after(out, n);
  }
}

template <device_iterator In, device_output Out>
Out partial_sum(const In& first, const In& last, const Out& out, queue_ref queue = {}) {
  return upsweep::inclusive_scan(first, last, out, queue);
}

UPSWEEP_RANGE_FORM(partial_sum)
UPSWEEP_USAGE(partial_sum, writes, "first, last, out[, op]")

}  // namespace upsweep
