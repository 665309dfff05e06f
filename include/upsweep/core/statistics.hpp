// Counts of what the library's calls have cost.
#pragma once

#include <atomic>
#include <cstdint>
#include <upsweep/core/process_wide.hpp>

namespace upsweep {

/// What `statistics` returns.
template <class Count>
struct basic_counts {
  Count source_builds{};    ///< Programs compiled from OpenCL C.
  Count binary_loads{};     ///< Programs loaded from the disk cache.
  Count kernel_launches{};  ///< Kernels enqueued, by algorithms or through `command_queue`.
};

namespace detail {
struct running_counts : basic_counts<std::atomic<std::uint64_t>> {};
inline running_counts& counters() { return immortal<running_counts>(); }
}  // namespace detail

/// The process's counts so far.
inline basic_counts<std::uint64_t> statistics() {
  const auto& now = detail::counters();
  return {now.source_builds, now.binary_loads, now.kernel_launches};
}

}  // namespace upsweep
