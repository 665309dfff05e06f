// Budgets that cut small host ranges into many chunks.
#pragma once

#include "support/checks.hpp"
#include "support/full_memory.hpp"

inline const us::stream_options tight_budget{.budget = us::stream_options::smallest_budget};

/// No element, one, a single chunk, and more chunks than are on the device at once.
inline constexpr std::size_t stream_sizes[] = {0, 1, 999, 20'000, 250'007};

/// Whether all the device memory that `call(options)` asks for would fit the budget at once.
inline testing::AssertionResult keeps_to(std::uint64_t budget,
                                         const std::function<void(us::stream_options)>& call) {
  us::trim_pool();
  const std::size_t before = device_bytes_made();
  call({.budget = budget});
  const std::size_t taken = device_bytes_made() - before;
  if (taken <= budget) return testing::AssertionSuccess();
  return testing::AssertionFailure() << taken << " bytes, with a budget of " << budget;
}
