// Brings one value from a kernel to the host.
#pragma once

#include <cstring>
#include <upsweep/runtime/pinned_memory.hpp>
#include <upsweep/runtime/scratch_allocator.hpp>

namespace upsweep::detail {

/// A read into ordinary memory takes longer than the launch before it, so the value arrives in
/// pinned memory. NVIDIA's kernels can write there themselves, which saves the read.
class result_slot {
 public:
  UPSWEEP_COLD result_slot(const command_queue& queue, std::size_t bytes, bool vendor_code)
      : result_slot(queue, bytes,
                    vendor_code && queue.get_device().supports_extension("cl_nv_create_buffer")
                        ? create_in_host_memory(queue, bytes)
                        : buffer()) {}

  /// Where the kernel puts the value.
  const buffer& written() const noexcept { return written_; }

  /// Waits for that kernel.
  void read(queue_state& queue, void* value, std::size_t bytes) const {
    if (written_.get() != pinned_.memory().get()) {
      UPSWEEP_CL_ENQUEUE(clEnqueueReadBuffer, queue.object, written_, CL_FALSE, 0, bytes,
                         pinned_.host(), 0, nullptr, nullptr);
    }
    queue.finish();
    std::memcpy(value, pinned_.host(), bytes);
  }

 private:
  UPSWEEP_COLD result_slot(const command_queue& queue, std::size_t bytes, const buffer& on_host)
      : written_(on_host.size() != 0 ? on_host : create_for_kernels(queue, bytes)),
        pinned_(on_host.size() != 0 ? pinned_memory(queue, on_host) : pinned_memory(queue, bytes)) {
  }

  /// Where the host library supplies all device memory, this is in the host's.
  UPSWEEP_COLD static buffer create_for_kernels(const command_queue& queue, std::size_t bytes) {
    const context& owner = queue.state().owner;
    if (!scratch_allocators::of(owner)) return {owner, bytes};
    return {owner, bytes, buffer::read_write | buffer::alloc_host_ptr};
  }

  UPSWEEP_COLD static buffer create_in_host_memory(const command_queue& queue, std::size_t bytes) {
    using creator =
        cl_mem(CL_API_CALL*)(cl_context, cl_mem_flags, cl_bitfield, std::size_t, void*, cl_int*);
    constexpr cl_bitfield on_host_and_pinned = 3;  // CL_MEM_LOCATION_HOST_NV | CL_MEM_PINNED_NV
    const auto clCreateBufferNV =
        reinterpret_cast<creator>(clGetExtensionFunctionAddressForPlatform(
            queue.get_device().platform().id(), "clCreateBufferNV"));
    if (clCreateBufferNV == nullptr) return {};
    return buffer(UPSWEEP_CL_CREATE(clCreateBufferNV, queue.state().owner.get(), buffer::read_write,
                                    on_host_and_pinned, bytes, nullptr));
  }

  buffer written_;
  pinned_memory pinned_;
};

}  // namespace upsweep::detail
