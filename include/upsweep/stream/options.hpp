// How a host range passes through the device.
#pragma once

#include <cstdint>
#include <functional>
#include <upsweep/core/command_queue.hpp>

namespace upsweep {

/// The optional last argument of an algorithm on a host range, in place of the queue.
///
///     sort(records, stream_options{.budget = 1 << 30, .progress = show});
struct stream_options {
  static constexpr std::uint64_t smallest_budget = 256 << 10;
  static constexpr std::uint64_t half_of_device = UINT64_MAX;

  /// The most device memory that the call may take, in bytes.
  std::uint64_t budget = half_of_device;
  /// Called on the caller's thread after each chunk. An exception from it ends the call.
  std::function<void(std::uint64_t done, std::uint64_t total)> progress{};
  /// Without one, that of the call's containers, or else the default queue.
  command_queue queue{};
};

}  // namespace upsweep
