// Brings one value from a kernel to the host.
#pragma once

#include <cstring>
#include <upsweep/core/command_queue.hpp>

namespace upsweep::detail {

/// A read into ordinary memory takes longer than the launch before it, so the value arrives in
/// pinned memory. NVIDIA's kernels can write there themselves, which saves the read.
class result_slot {
 public:
  UPSWEEP_COLD result_slot(const command_queue& queue, std::size_t bytes, bool vendor_code)
      : queue_(queue.state().object) {
    const context& owner = queue.state().owner;
    if (vendor_code && queue.get_device().supports_extension("cl_nv_create_buffer")) {
      written_ = pinned_ = create_in_host_memory(queue, bytes);
    } else {
      written_ = buffer(owner, bytes);
      pinned_ = buffer(owner, bytes, buffer::read_write | buffer::alloc_host_ptr);
    }
    on_host_ = queue.enqueue_map_buffer(pinned_, CL_MAP_READ | CL_MAP_WRITE, 0, bytes);
  }
  result_slot(const result_slot&) = delete;
  result_slot& operator=(const result_slot&) = delete;
  ~result_slot() {
    clEnqueueUnmapMemObject(queue_, pinned_, on_host_, 0, nullptr, nullptr);
    clFinish(queue_);
  }

  /// Where the kernel puts the value.
  const buffer& written() const noexcept { return written_; }

  /// Waits for that kernel.
  void read(queue_state& queue, void* value, std::size_t bytes) const {
    if (written_.get() != pinned_.get()) {
      UPSWEEP_CL(clEnqueueReadBuffer, queue_, written_, CL_FALSE, 0, bytes, on_host_, 0, nullptr,
                 nullptr);
    }
    queue.finish();
    std::memcpy(value, on_host_, bytes);
  }

 private:
  UPSWEEP_COLD static buffer create_in_host_memory(const command_queue& queue, std::size_t bytes) {
    using creator =
        cl_mem(CL_API_CALL*)(cl_context, cl_mem_flags, cl_bitfield, std::size_t, void*, cl_int*);
    constexpr cl_bitfield on_host_and_pinned = 3;  // CL_MEM_LOCATION_HOST_NV | CL_MEM_PINNED_NV
    const auto clCreateBufferNV =
        reinterpret_cast<creator>(clGetExtensionFunctionAddressForPlatform(
            queue.get_device().platform().id(), "clCreateBufferNV"));
    return buffer(UPSWEEP_CL_CREATE(clCreateBufferNV, queue.state().owner.get(), buffer::read_write,
                                    on_host_and_pinned, bytes, nullptr));
  }

  // Not retained: the queue outlives its slot, and its count tells when it has been abandoned.
  cl_command_queue queue_;
  buffer written_;
  buffer pinned_;
  void* on_host_ = nullptr;
};

}  // namespace upsweep::detail
