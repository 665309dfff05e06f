// A queue of commands for one device.
#pragma once

#include <initializer_list>
#include <memory>
#include <upsweep/core/extents.hpp>
#include <upsweep/core/submission.hpp>

namespace upsweep {

/// The `enqueue_…` members are OpenCL's commands, with sizes and offsets in bytes. Each first
/// waits for what other queues were given to do with its buffers.
class command_queue : public detail::shared_handle<cl_command_queue, detail::queue_state> {
 public:
  enum properties : cl_command_queue_properties {
    enable_profiling = CL_QUEUE_PROFILING_ENABLE,
    enable_out_of_order_execution = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE
  };
  enum map_flags : cl_map_flags {
    map_read = CL_MAP_READ,
    map_write = CL_MAP_WRITE,
    map_write_invalidate_region = CL_MAP_WRITE_INVALIDATE_REGION
  };
  enum mem_migration_flags : cl_mem_migration_flags {
    migrate_to_host = CL_MIGRATE_MEM_OBJECT_HOST,
    migrate_content_undefined = CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED
  };

  command_queue() = default;

  /// Wraps `raw`. With `retain` false, takes over the caller's reference.
  explicit command_queue(cl_command_queue raw, bool retain = true)
      : shared_handle(wrap(raw, retain)) {}
  template <detail::foreign<cl_command_queue> Queue>
  command_queue(const Queue& other) : command_queue(other()) {}

  command_queue(const context& owner, const device& target, cl_command_queue_properties flags = 0)
      : shared_handle(detail::share<detail::queue_state>(create(owner, target, flags))) {}

  explicit command_queue(std::shared_ptr<detail::queue_state> state)
      : shared_handle(std::move(state)) {}

  device get_device() const { return state().target; }
  context get_context() const { return state().owner; }
  cl_command_queue_properties get_properties() const {
    return get_info<cl_command_queue_properties>(CL_QUEUE_PROPERTIES);
  }

  bool check_device_version(int major, int minor) const {
    return get_device().check_version(major, minor);
  }

  void flush() const { UPSWEEP_CL(clFlush, get()); }
  void finish() const { state().finish(); }

  /// Blocks until the data has arrived.
  event enqueue_read_buffer(const buffer& from, std::size_t offset, std::size_t bytes, void* to,
                            const wait_list& after = {}) const {
    return completed(enqueue_read_buffer_async(from, offset, bytes, to, after));
  }
  event enqueue_read_buffer_async(const buffer& from, std::size_t offset, std::size_t bytes,
                                  void* to, const wait_list& after = {}) const {
    return enqueue("clEnqueueReadBuffer", {&from}, after, [&](auto... tail) {
      return clEnqueueReadBuffer(get(), from, CL_FALSE, offset, bytes, to, tail...);
    });
  }

  /// Blocks until the data has left.
  event enqueue_write_buffer(const buffer& to, std::size_t offset, std::size_t bytes,
                             const void* from, const wait_list& after = {}) const {
    return completed(enqueue_write_buffer_async(to, offset, bytes, from, after));
  }
  event enqueue_write_buffer_async(const buffer& to, std::size_t offset, std::size_t bytes,
                                   const void* from, const wait_list& after = {}) const {
    return enqueue("clEnqueueWriteBuffer", {&to}, after, [&](auto... tail) {
      return clEnqueueWriteBuffer(get(), to, CL_FALSE, offset, bytes, from, tail...);
    });
  }

  event enqueue_copy_buffer(const buffer& from, const buffer& to, std::size_t from_offset,
                            std::size_t to_offset, std::size_t bytes,
                            const wait_list& after = {}) const {
    return enqueue("clEnqueueCopyBuffer", {&from, &to}, after, [&](auto... tail) {
      return clEnqueueCopyBuffer(get(), from, to, from_offset, to_offset, bytes, tail...);
    });
  }

  event enqueue_fill_buffer(const buffer& to, const void* pattern, std::size_t pattern_bytes,
                            std::size_t offset, std::size_t bytes,
                            const wait_list& after = {}) const {
    return enqueue("clEnqueueFillBuffer", {&to}, after, [&](auto... tail) {
      return clEnqueueFillBuffer(get(), to, pattern, pattern_bytes, offset, bytes, tail...);
    });
  }

  // A box in three dimensions: origins and `region` are in bytes, rows and slices.
  event enqueue_read_buffer_rect(const buffer& from, const std::size_t* origin,
                                 const std::size_t* host_origin, const std::size_t* region,
                                 std::size_t row_pitch, std::size_t slice_pitch,
                                 std::size_t host_row_pitch, std::size_t host_slice_pitch, void* to,
                                 const wait_list& after = {}) const {
    return completed(enqueue_read_buffer_rect_async(from, origin, host_origin, region, row_pitch,
                                                    slice_pitch, host_row_pitch, host_slice_pitch,
                                                    to, after));
  }
  event enqueue_read_buffer_rect_async(const buffer& from, const std::size_t* origin,
                                       const std::size_t* host_origin, const std::size_t* region,
                                       std::size_t row_pitch, std::size_t slice_pitch,
                                       std::size_t host_row_pitch, std::size_t host_slice_pitch,
                                       void* to, const wait_list& after = {}) const {
    return enqueue("clEnqueueReadBufferRect", {&from}, after, [&](auto... tail) {
      return clEnqueueReadBufferRect(get(), from, CL_FALSE, origin, host_origin, region, row_pitch,
                                     slice_pitch, host_row_pitch, host_slice_pitch, to, tail...);
    });
  }
  event enqueue_write_buffer_rect(const buffer& to, const std::size_t* origin,
                                  const std::size_t* host_origin, const std::size_t* region,
                                  std::size_t row_pitch, std::size_t slice_pitch,
                                  std::size_t host_row_pitch, std::size_t host_slice_pitch,
                                  const void* from, const wait_list& after = {}) const {
    return completed(enqueue_write_buffer_rect_async(to, origin, host_origin, region, row_pitch,
                                                     slice_pitch, host_row_pitch, host_slice_pitch,
                                                     from, after));
  }
  event enqueue_write_buffer_rect_async(const buffer& to, const std::size_t* origin,
                                        const std::size_t* host_origin, const std::size_t* region,
                                        std::size_t row_pitch, std::size_t slice_pitch,
                                        std::size_t host_row_pitch, std::size_t host_slice_pitch,
                                        const void* from, const wait_list& after = {}) const {
    return enqueue("clEnqueueWriteBufferRect", {&to}, after, [&](auto... tail) {
      return clEnqueueWriteBufferRect(get(), to, CL_FALSE, origin, host_origin, region, row_pitch,
                                      slice_pitch, host_row_pitch, host_slice_pitch, from, tail...);
    });
  }
  event enqueue_copy_buffer_rect(const buffer& from, const buffer& to,
                                 const std::size_t* from_origin, const std::size_t* to_origin,
                                 const std::size_t* region, std::size_t from_row_pitch,
                                 std::size_t from_slice_pitch, std::size_t to_row_pitch,
                                 std::size_t to_slice_pitch, const wait_list& after = {}) const {
    return enqueue("clEnqueueCopyBufferRect", {&from, &to}, after, [&](auto... tail) {
      return clEnqueueCopyBufferRect(get(), from, to, from_origin, to_origin, region,
                                     from_row_pitch, from_slice_pitch, to_row_pitch, to_slice_pitch,
                                     tail...);
    });
  }

  /// Blocks until the memory is mapped.
  void* enqueue_map_buffer(const buffer& memory, cl_map_flags flags, std::size_t offset,
                           std::size_t bytes, const wait_list& after = {}) const {
    event done;
    return enqueue_map_buffer(memory, flags, offset, bytes, done, after);
  }
  void* enqueue_map_buffer(const buffer& memory, cl_map_flags flags, std::size_t offset,
                           std::size_t bytes, event& done, const wait_list& after = {}) const {
    void* const mapped = enqueue_map_buffer_async(memory, flags, offset, bytes, done, after);
    try {
      completed(done);
    } catch (...) {
      detail::discard_mapping(get(), memory, mapped);
      throw;
    }
    return mapped;
  }
  void* enqueue_map_buffer_async(const buffer& memory, cl_map_flags flags, std::size_t offset,
                                 std::size_t bytes, event& done,
                                 const wait_list& after = {}) const {
    void* mapped = nullptr;
    done = enqueue("clEnqueueMapBuffer", {&memory}, after, [&](auto... tail) {
      cl_int code = CL_SUCCESS;
      mapped = clEnqueueMapBuffer(get(), memory, CL_FALSE, flags, offset, bytes, tail..., &code);
      return code;
    });
    return mapped;
  }
  event enqueue_unmap_mem_object(cl_mem memory, void* mapped, const wait_list& after = {}) const {
    return enqueue_unmap_buffer(buffer(memory), mapped, after);
  }
  event enqueue_unmap_buffer(const buffer& memory, void* mapped,
                             const wait_list& after = {}) const {
    return enqueue("clEnqueueUnmapMemObject", {&memory}, after, [&](auto... tail) {
      return clEnqueueUnmapMemObject(get(), memory, mapped, tail...);
    });
  }

  event enqueue_migrate_memory_objects(cl_uint count, const cl_mem* memory,
                                       cl_mem_migration_flags flags,
                                       const wait_list& after = {}) const {
    return enqueue("clEnqueueMigrateMemObjects", {}, after, [&](auto... tail) {
      return clEnqueueMigrateMemObjects(get(), count, memory, flags, tail...);
    });
  }

  event enqueue_nd_range_kernel(const kernel& launched, std::size_t dimensions,
                                const std::size_t* offset, const std::size_t* global,
                                const std::size_t* local, const wait_list& after = {}) const {
    detail::submission commands(state());
    for (const auto& argument : launched.state().buffers) {
      if (const auto memory = argument.lock()) commands.use(*memory);
    }
    cl_event done = nullptr;
    commands.launch(launched.state(), {static_cast<cl_uint>(dimensions), offset, global, local},
                    after, &done);
    return event(done, false);
  }

  template <std::size_t N>
  event enqueue_nd_range_kernel(const kernel& launched, const extents<N>& offset,
                                const extents<N>& global, const extents<N>& local,
                                const wait_list& after = {}) const {
    return enqueue_nd_range_kernel(launched, N, offset.data(), global.data(), local.data(), after);
  }

  /// A `local` of 0 leaves the size of the work-groups to the runtime.
  event enqueue_1d_range_kernel(const kernel& launched, std::size_t offset, std::size_t global,
                                std::size_t local, const wait_list& after = {}) const {
    return enqueue_nd_range_kernel(launched, 1, &offset, &global, local != 0 ? &local : nullptr,
                                   after);
  }
  event enqueue_task(const kernel& launched, const wait_list& after = {}) const {
    return enqueue_1d_range_kernel(launched, 0, 1, 1, after);
  }

  event enqueue_barrier(const wait_list& after = {}) const {
    return enqueue("clEnqueueBarrierWithWaitList", {}, after,
                   [&](auto... tail) { return clEnqueueBarrierWithWaitList(get(), tail...); });
  }
  event enqueue_marker(const wait_list& after = {}) const {
    return enqueue("clEnqueueMarkerWithWaitList", {}, after,
                   [&](auto... tail) { return clEnqueueMarkerWithWaitList(get(), tail...); });
  }

 private:
  static std::shared_ptr<detail::queue_state> wrap(cl_command_queue raw, bool retain) {
    if (raw == nullptr) return nullptr;
    auto known = detail::queue_registry::instance().find(
        [&](const detail::queue_state& state) { return state.object == raw; });
    // A known queue is not retained again, because each release flushes it.
    if (known && retain) return known;
    detail::handle<cl_command_queue> held(raw, retain);
    return known ? known : detail::share<detail::queue_state>(std::move(held));
  }

  static detail::handle<cl_command_queue> create(const context& owner, const device& target,
                                                 cl_command_queue_properties flags) {
    // Its successor needs OpenCL 2.0.
    UPSWEEP_BEGIN_DEPRECATED_CALLS
    return UPSWEEP_CL_CREATE(clCreateCommandQueue, owner.get(), target.get(), flags);
    UPSWEEP_END_DEPRECATED_CALLS
  }

  template <class Command>
  event enqueue(const char* call, std::initializer_list<const buffer*> used, const wait_list& after,
                Command command) const {
    detail::submission commands(state());
    for (const buffer* memory : used) commands.use(memory->state());
    cl_event done = nullptr;
    const auto attempt = [&] { return command(after.size(), after.get_event_ptr(), &done); };
    detail::check(detail::with_memory_retry(attempt), call);
    return event(done, false);
  }

  event completed(event command) const {
    state().check_wait(detail::wait_for_events(1, &command.get()), "clWaitForEvents");
    return command;
  }
};

inline buffer buffer::clone(const command_queue& queue) const {
  buffer copy(get_context(), size(), get_memory_flags() & ~(use_host_ptr | copy_host_ptr));
  queue.enqueue_copy_buffer(*this, copy, 0, 0, size());
  return copy;
}

/// An algorithm's optional last argument. Without it, the call runs on its containers' queue.
class queue_ref {
 public:
  queue_ref() = default;
  queue_ref(const command_queue& queue) : state_(&queue.state()) {}
  /// `wrapper` lasts only to the end of the statement that converts `queue`.
  template <detail::foreign<cl_command_queue> Queue>
  queue_ref(const Queue& queue, command_queue&& wrapper = {}) : queue_ref(wrapper = queue) {}
  explicit queue_ref(detail::queue_state* state) : state_(state) {}

  detail::queue_state* state() const noexcept { return state_; }

 private:
  detail::queue_state* state_ = nullptr;
};

}  // namespace upsweep
