// Brings one value from a kernel to the host.
#pragma once

#include <algorithm>
#include <cstring>
#include <upsweep/core/command_queue.hpp>

namespace upsweep::detail {

/// Device memory for the value, and pinned host memory to read it into: a read into ordinary memory
/// takes longer than the launch before it.
class result_slot {
 public:
  UPSWEEP_COLD result_slot(const command_queue& queue, std::size_t bytes)
      : queue_(queue.state().object),
        on_device_(queue.get_context(), bytes),
        pinned_(queue.get_context(), bytes, buffer::read_write | buffer::alloc_host_ptr),
        on_host_(queue.enqueue_map_buffer(pinned_, CL_MAP_READ | CL_MAP_WRITE, 0, bytes)) {}
  result_slot(const result_slot&) = delete;
  result_slot& operator=(const result_slot&) = delete;
  ~result_slot() {
    clEnqueueUnmapMemObject(queue_, pinned_, on_host_, 0, nullptr, nullptr);
    clFinish(queue_);
  }

  const buffer& on_device() const noexcept { return on_device_; }

  /// Waits for the kernel that writes the value.
  void read(queue_state& queue, void* value, std::size_t bytes) const {
    UPSWEEP_CL(clEnqueueReadBuffer, queue_, on_device_, CL_FALSE, 0, bytes, on_host_, 0, nullptr,
               nullptr);
    queue.finish();
    std::memcpy(value, on_host_, bytes);
  }

 private:
  handle<cl_command_queue> queue_;
  buffer on_device_;
  buffer pinned_;
  void* on_host_;
};

}  // namespace upsweep::detail
