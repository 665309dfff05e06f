// Counts the elements that equal a value.
#pragma once

#include <upsweep/algorithm/count_if.hpp>

namespace upsweep {

template <device_iterator In, value_argument T>
std::ptrdiff_t count(const In& first, const In& last, const T& value, queue_ref queue = {}) {
  return upsweep::count_if(first, last, _1 == value, queue);
}

template <device_iterator In, value_argument T, detail::device_target Result>
void count(const In& first, const In& last, const T& value, const Result& result,
           queue_ref queue = {}) {
  upsweep::count_if(first, last, _1 == value, result, queue);
}

UPSWEEP_RANGE_FORM(count)
UPSWEEP_USAGE(count, reads, "first, last, value")

}  // namespace upsweep
