// Ranges too long to check on the host, whose every element follows from its position.
#pragma once

#include "support/checks.hpp"

inline const auto numbered = us::make_counting_iterator(ulong_{0});

/// The range whose element `i` is `formula(i)`.
auto by_formula(const auto& formula) { return us::make_transform_iterator(numbered, formula); }

/// Compares all of the range on the device.
template <class It>
testing::AssertionResult follows(const It& first, std::size_t size, const auto& formula) {
  const auto stop = us::mismatch(first, first + size, by_formula(formula)).first;
  if (stop == first + size) return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << "element " << stop - first << " of " << size << " is " << +std::iter_value_t<It>(*stop);
}
