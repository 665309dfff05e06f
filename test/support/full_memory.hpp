// Makes any device look small, by standing between the library and some of OpenCL's functions.
#pragma once

#include <cstddef>

/// The calls of `clCreateBuffer` so far that asked for memory on the device.
int device_buffers_made();

/// The size of those of them that named no host memory. Freeing one does not lower it.
std::size_t device_bytes_made();

/// While it lives, the buffers made from now on must fit in `bytes` together.
class memory_budget {
 public:
  /// NVIDIA's driver fails `at_first_use`.
  enum failing { at_creation, at_first_use };

  memory_budget(std::size_t bytes, failing when);
  memory_budget(const memory_budget&) = delete;
  memory_budget& operator=(const memory_budget&) = delete;
  ~memory_budget();

  /// The calls that it has failed.
  int refusals() const;
};
