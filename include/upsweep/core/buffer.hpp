// A block of device memory.
#pragma once

#include <cstdlib>
#include <memory>
#include <upsweep/core/memory_retry.hpp>

namespace upsweep {

class command_queue;

namespace detail {

/// What a block of the pool serves as.
enum class block_use : std::uint8_t { none, container, scratch };

struct buffer_state {
  static constexpr const char* noun = "buffer";

  explicit buffer_state(handle<cl_mem> memory)
      : object(std::move(memory)),
        owner(object.get_info<cl_context>(CL_MEM_CONTEXT)),
        bytes(object.get_info<std::size_t>(CL_MEM_SIZE)),
        allocation(object.get_info<cl_mem>(CL_MEM_ASSOCIATED_MEMOBJECT)),
        origin(allocation != nullptr ? object.get_info<std::size_t>(CL_MEM_OFFSET) : 0),
        bytes_in_use(bytes) {
    if (allocation == nullptr) allocation = object;
  }

  /// The first `wanted` bytes of a block of the pool.
  buffer_state(memory_pool::block block, cl_context context, std::size_t wanted, block_use use)
      : object(std::move(block.memory)),
        owner(context),
        bytes(wanted),
        allocation(object),
        origin(0),
        bytes_in_use(wanted),
        block_bytes(block.bytes),
        pooled_as(use) {}

  ~buffer_state() {
    if (pooled_as == block_use::none) return;
    std::shared_ptr<queue_state> queue = last_user.lock();
    if (!queue) queue = home;
    if (!queue) return;
    memory_pool::instance().give({std::move(object), block_bytes, queue->as_pool_user()},
                                 queue->registered, queue->device_bytes);
  }

  /// Notes that the raw handle was taken. Its holder may retain it, or enqueue on it anywhere, and
  /// OpenCL tells of neither reliably. So a container's block is then left for the runtime to free.
  void expose() noexcept {
    if (pooled_as == block_use::container) pooled_as = block_use::none;
  }

  void set_last_user(queue_state& queue) {
    last_user = queue.weak_from_this();
    last_user_id = queue.id;
  }

  handle<cl_mem> object;   ///< The library's own way to the handle, which does not `expose` it.
  const cl_context owner;  ///< Kept alive by `object`.
  const std::size_t bytes;
  cl_mem allocation;         ///< The buffer itself, or a sub-buffer's parent.
  const std::size_t origin;  ///< A sub-buffer's place in `allocation`.

  std::size_t bytes_in_use;           ///< Less than `bytes` in a vector with spare capacity.
  std::shared_ptr<queue_state> home;  ///< The queue of the container that owns the buffer.
  bool is_const = false;              ///< Whether it stands for host memory that must not change.

  const std::size_t block_bytes = 0;
  std::atomic<block_use> pooled_as = block_use::none;

  // Guarded by the context's mutex. A queue is finished before its state goes.
  std::weak_ptr<queue_state> last_user;
  std::uint64_t last_user_id = 0;
  bool is_mapped = false;  ///< Whether a mapped_view has handed it to the host.
};

[[noreturn]] UPSWEEP_COLD inline void fail_allocation(const device& target, std::size_t count,
                                                      std::size_t element_bytes) {
  const std::string asked = count > SIZE_MAX / element_bytes
                                ? format("$0 elements", {std::to_string(count)})
                                : format("$0 bytes", {std::to_string(count * element_bytes)});
  fail<out_of_memory>(
      "cannot allocate $0 on $1, whose limit is $2 bytes at once and $3 in all. Free some memory, "
      "or work in smaller pieces.",
      {asked, target.name(), target.max_memory_alloc_size(), target.global_memory_size()});
}

inline handle<cl_mem> allocate(const context& owner, std::size_t bytes, cl_mem_flags flags,
                               void* host) {
  // NVIDIA's driver accepts any size, and fails only when the buffer is first used.
  constexpr std::size_t within_every_limit = std::size_t{128} << 20;
  if (bytes > within_every_limit) {
    cl_ulong limit = 0;
    for (const device& member : owner.get_devices())
      limit = std::max(limit, member.max_memory_alloc_size());
    if (bytes > limit) fail_allocation(owner.get_device(), bytes, 1);
  }
  handle<cl_mem> memory;
  const cl_int code = with_memory_retry([&] {
    cl_int result = CL_SUCCESS;
    memory = handle<cl_mem>(clCreateBuffer(owner, flags, bytes, host, &result), false);
    return result;
  });
  if ((code == CL_INVALID_BUFFER_SIZE && bytes != 0) || means_full_memory(code)) {
    fail_allocation(owner.get_device(), bytes, 1);
  }
  check(code, "clCreateBuffer");
  return memory;
}

}  // namespace detail

class buffer : public detail::shared_handle<cl_mem, detail::buffer_state> {
 public:
  enum mem_flags : cl_mem_flags {
    read_write = CL_MEM_READ_WRITE,
    read_only = CL_MEM_READ_ONLY,
    write_only = CL_MEM_WRITE_ONLY,
    use_host_ptr = CL_MEM_USE_HOST_PTR,
    alloc_host_ptr = CL_MEM_ALLOC_HOST_PTR,
    copy_host_ptr = CL_MEM_COPY_HOST_PTR,
    host_write_only = CL_MEM_HOST_WRITE_ONLY,
    host_read_only = CL_MEM_HOST_READ_ONLY,
    host_no_access = CL_MEM_HOST_NO_ACCESS
  };

  buffer() = default;

  /// Wraps `raw`. With `retain` false, takes over the caller's reference.
  explicit buffer(cl_mem raw, bool retain = true)
      : shared_handle(raw != nullptr ? wrap(detail::handle<cl_mem>(raw, retain)) : nullptr) {}
  template <detail::foreign<cl_mem> Buffer>
  buffer(const Buffer& other) : buffer(other()) {}

  explicit buffer(std::shared_ptr<detail::buffer_state> state) : shared_handle(std::move(state)) {}

  buffer(const context& owner, std::size_t bytes, cl_mem_flags flags = read_write,
         void* host = nullptr)
      : shared_handle(wrap(detail::allocate(owner, bytes, flags, host))) {}

  /// The size in bytes. A container's may be less than `CL_MEM_SIZE`.
  std::size_t size() const noexcept { return shared_state() ? shared_state()->bytes : 0; }
  std::size_t get_memory_size() const noexcept { return size(); }
  std::size_t max_size() const { return get_context().get_device().max_memory_alloc_size(); }
  context get_context() const { return context(state().owner); }
  cl_mem_flags get_memory_flags() const { return get_info<cl_mem_flags>(CL_MEM_FLAGS); }
  void* get_host_ptr() const { return get_info<void*>(CL_MEM_HOST_PTR); }
  cl_mem_object_type get_memory_type() const { return get_info<cl_uint>(CL_MEM_TYPE); }
  /// OpenCL's count, in which a wrapper and all its copies are one reference.
  cl_uint reference_count() const { return get_info<cl_uint>(CL_MEM_REFERENCE_COUNT); }

  /// A new buffer with the same contents. Defined in command_queue.hpp.
  inline buffer clone(const command_queue& queue) const;

  void set_destructor_callback(void(CL_CALLBACK* callback)(cl_mem, void*),
                               void* data = nullptr) const {
    UPSWEEP_CL(clSetMemObjectDestructorCallback, get(), callback, data);
  }

  /// Calls `callback` as the runtime frees the memory. It must not throw.
  template <std::invocable Callback>
  void set_destructor_callback(Callback callback) const {
    auto held = std::make_unique<Callback>(std::move(callback));
    set_destructor_callback([](cl_mem, void* data) { detail::call_once<Callback>(data); },
                            held.get());
    static_cast<void>(held.release());
  }

  buffer create_subbuffer(cl_mem_flags flags, std::size_t origin, std::size_t bytes) const {
    const cl_buffer_region region{origin, bytes};
    return buffer(UPSWEEP_CL_CREATE(clCreateSubBuffer, get(), flags,
                                    cl_buffer_create_type{CL_BUFFER_CREATE_TYPE_REGION}, &region));
  }

 private:
  static std::shared_ptr<detail::buffer_state> wrap(detail::handle<cl_mem> memory) {
    return detail::share<detail::buffer_state>(std::move(memory));
  }
};

/// Boost.Compute's base of buffers and images, through which its programs name the flags.
using memory_object = buffer;

namespace detail {
/// Compares the handles without exposing them.
inline bool is_same_memory(const buffer& a, const buffer& b) noexcept {
  const buffer_state *x = a.shared_state().get(), *y = b.shared_state().get();
  return x == y || (x != nullptr && y != nullptr && x->object.get() == y->object.get());
}
}  // namespace detail

}  // namespace upsweep
