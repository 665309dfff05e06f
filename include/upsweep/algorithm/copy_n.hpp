// Copies a number of elements, on the device, to it or from it.
#pragma once

#include <upsweep/algorithm/copy.hpp>

namespace upsweep {

/// Returns the end of the output.
template <device_iterator In, std::integral Count, class Out>
requires device_output<Out> || host_iterator<Out> Out copy_n(const In& first, Count count, Out out,
                                                             queue_ref queue = {}) {
  return upsweep::copy(first, detail::after(first, detail::count_of(count)), std::move(out), queue);
}

template <host_iterator In, std::integral Count, device_output Out>
Out copy_n(In first, Count count, const Out& out, queue_ref queue = {}) {
  const auto n = static_cast<std::iter_difference_t<In>>(detail::count_of(count));
  if constexpr (std::forward_iterator<In>) {
    return upsweep::copy(std::counted_iterator(std::move(first), n), std::default_sentinel, out,
                         queue);
  } else {
    // A step past the last value would take one more from a stream.
    std::vector<std::iter_value_t<In>> values;
    for (auto left = n; left > 0; --left) {
      values.push_back(*first);
      if (left > 1) ++first;
    }
    return upsweep::copy(values.cbegin(), values.cend(), out, queue);
  }
}

/// Without this, an unqualified call could pick `std::copy_n`, which writes element by element.
template <host_iterator In, std::integral Count, class T>
buffer_iterator<T> copy_n(In first, Count count, buffer_iterator<T> out) {
  return upsweep::copy_n(std::move(first), count, out, queue_ref());
}

UPSWEEP_USAGE(copy_n, transfers, "first, count, out")

}  // namespace upsweep
