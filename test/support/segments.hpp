// Segments, and the serial scans over them.
#pragma once

#include "support/samples.hpp"

/// Flags that are set once in `mean_length` elements. A set flag is any value but zero.
inline std::vector<uchar_> random_heads(std::size_t count, std::size_t mean_length) {
  std::minstd_rand random(mean_length);
  std::vector<uchar_> heads(count);
  for (uchar_& head : heads) head = random() % mean_length == 0 ? random() % 255 + 1 : 0;
  return heads;
}

/// Keys that change at each head. Equal keys recur in segments that are not neighbours.
inline std::vector<int> keys_for(const std::vector<uchar_>& heads) {
  return mapped<int>(heads,
                     [key = 0](uchar_ head) mutable { return key = (key + (head != 0)) % 3; });
}

template <class T, class Op = std::plus<>>
std::vector<T> inclusive_by_segment(std::vector<T> values, const std::vector<uchar_>& heads,
                                    Op op = {}) {
  for (std::size_t i = 1; i < values.size(); ++i) {
    if (heads[i] == 0) values[i] = op(values[i - 1], values[i]);
  }
  return values;
}

template <class T, class Op = std::plus<>>
std::vector<T> exclusive_by_segment(const std::vector<T>& values, const std::vector<uchar_>& heads,
                                    T init, Op op = {}) {
  std::vector<T> totals(values.size(), init);
  for (std::size_t i = 1; i < values.size(); ++i) {
    if (heads[i] == 0) totals[i] = op(totals[i - 1], values[i - 1]);
  }
  return totals;
}
