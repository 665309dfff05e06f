// Runs a device function on a few host values.
#pragma once

#include "support/checks.hpp"

/// `function` of each value, computed on the device, in the type that the function gives.
template <class T, class Function>
auto on_device(const std::vector<T>& values, const Function& function) {
  const us::vector<T> x(values);
  const auto results = us::make_transform_iterator(x.begin(), function);
  return us::to_host(results, results + x.size());
}

/// Checks that a generic lambda gives the same types and values on the device as on the host.
template <class T, class Function>
void expect_as_on_host(const std::vector<T>& values, const Function& function) {
  EXPECT_EQ(on_device(values, function), mapped<decltype(function(values[0]))>(values, function));
}
