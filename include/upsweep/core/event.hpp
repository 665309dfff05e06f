// Events, which track commands, and lists of them.
#pragma once

#include <chrono>
#include <concepts>
#include <initializer_list>
#include <upsweep/core/clean_up.hpp>
#include <upsweep/core/context.hpp>
#include <vector>

namespace upsweep {
namespace detail {
inline cl_int wait_for_events(cl_uint count, const cl_event* events) noexcept {
  return wait_out([&] { return clWaitForEvents(count, events); });
}
}  // namespace detail

class event : public detail::handle<cl_event> {
 public:
  enum execution_status : cl_int {
    complete = CL_COMPLETE,
    running = CL_RUNNING,
    submitted = CL_SUBMITTED,
    queued = CL_QUEUED
  };
  enum command_type : cl_command_type {
    ndrange_kernel = CL_COMMAND_NDRANGE_KERNEL,
    task = CL_COMMAND_TASK,
    read_buffer = CL_COMMAND_READ_BUFFER,
    write_buffer = CL_COMMAND_WRITE_BUFFER,
    copy_buffer = CL_COMMAND_COPY_BUFFER,
    read_buffer_rect = CL_COMMAND_READ_BUFFER_RECT,
    write_buffer_rect = CL_COMMAND_WRITE_BUFFER_RECT,
    copy_buffer_rect = CL_COMMAND_COPY_BUFFER_RECT,
    map_buffer = CL_COMMAND_MAP_BUFFER,
    unmap_mem_object = CL_COMMAND_UNMAP_MEM_OBJECT,
    marker = CL_COMMAND_MARKER
  };
  enum profiling_info : cl_uint {
    profiling_command_queued = CL_PROFILING_COMMAND_QUEUED,
    profiling_command_submit = CL_PROFILING_COMMAND_SUBMIT,
    profiling_command_start = CL_PROFILING_COMMAND_START,
    profiling_command_end = CL_PROFILING_COMMAND_END
  };

  using handle::handle;

  /// An `execution_status`, or a negative error code if the command failed.
  cl_int status() const { return get_info<cl_int>(CL_EVENT_COMMAND_EXECUTION_STATUS); }
  cl_command_type get_command_type() const {
    return get_info<cl_command_type>(CL_EVENT_COMMAND_TYPE);
  }

  void wait() const { detail::check(detail::wait_for_events(1, &get()), "clWaitForEvents"); }

  void set_callback(void(CL_CALLBACK* callback)(cl_event, cl_int, void*), cl_int status = complete,
                    void* data = nullptr) const {
    UPSWEEP_CL(clSetEventCallback, get(), status, callback, data);
  }

  /// Calls `callback` when the command reaches `status` or fails. It may run on a thread of the
  /// runtime's, after `wait()` has returned, and must neither throw nor wait for the device.
  template <std::invocable Callback>
  void set_callback(Callback callback, cl_int status = complete) const {
    auto held = std::make_unique<Callback>(std::move(callback));
    set_callback([](cl_event, cl_int, void* data) { detail::call_once<Callback>(data); }, status,
                 held.get());
    static_cast<void>(held.release());
  }

  /// Needs a queue that was made with `command_queue::enable_profiling`.
  template <class T>
  T get_profiling_info(cl_profiling_info name) const {
    return detail::query<T>("clGetEventProfilingInfo", [&](auto... tail) {
      return clGetEventProfilingInfo(get(), name, tail...);
    });
  }

  /// The time between two stages of the command, as a duration of `std` or of Boost.Chrono.
  template <class Duration>
  Duration duration(cl_profiling_info start = profiling_command_start,
                    cl_profiling_info end = profiling_command_end) const {
    using period = typename Duration::period;
    using same =
        std::chrono::duration<typename Duration::rep, std::ratio<period::num, period::den>>;
    const std::chrono::nanoseconds took(get_profiling_info<cl_ulong>(end) -
                                        get_profiling_info<cl_ulong>(start));
    return Duration(std::chrono::duration_cast<same>(took).count());
  }
};

namespace detail {
/// As `status()`, but a command that cannot be asked counts as failed.
inline cl_int status_of(const event& command) noexcept {
  cl_int status = CL_COMPLETE;
  const cl_int code = insist([&] {
    return clGetEventInfo(command, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof(status), &status,
                          nullptr);
  });
  return code != CL_SUCCESS ? code : status;
}

/// Whether a command has completed or failed.
inline bool has_ended(const event& command) noexcept { return status_of(command) <= CL_COMPLETE; }

/// An event that follows the commands now on `queue`, which are set going; empty on a failure.
inline event flushed_marker(cl_command_queue queue) noexcept {
  cl_event raw = nullptr;
  if (clEnqueueMarkerWithWaitList(queue, 0, nullptr, &raw) != CL_SUCCESS) return {};
  clFlush(queue);
  return event(raw, false);
}
}  // namespace detail

/// An event that the host completes.
class user_event : public event {
 public:
  explicit user_event(const context& owner) {
    handle::operator=(UPSWEEP_CL_CREATE(clCreateUserEvent, owner.get()));
  }

  void set_status(cl_int status) const { UPSWEEP_CL(clSetUserEventStatus, get(), status); }
};

/// The events that a command waits for.
class wait_list {
 public:
  using const_iterator = std::vector<event>::const_iterator;
  using iterator = const_iterator;

  wait_list() = default;
  wait_list(const event& only) : events_{only} {}
  wait_list(std::initializer_list<event> events) : events_(events) {}
  template <detail::foreign<cl_event> Event>
  wait_list(const Event& only) : wait_list(event(only)) {}
  template <std::convertible_to<event> Event>
  wait_list(const std::vector<Event>& events) : events_(events.begin(), events.end()) {}

  bool empty() const noexcept { return events_.empty(); }
  cl_uint size() const noexcept { return static_cast<cl_uint>(events_.size()); }
  const event& operator[](std::size_t index) const { return events_[index]; }
  auto begin() const noexcept { return events_.begin(); }
  auto end() const noexcept { return events_.end(); }
  auto cbegin() const noexcept { return begin(); }
  auto cend() const noexcept { return end(); }

  void insert(const event& added) { events_.push_back(added); }
  template <class Future>
  requires requires(const Future& added) { added.get_event(); }
  void insert(const Future& added) { insert(added.get_event()); }
  void reserve(std::size_t capacity) { events_.reserve(capacity); }
  void clear() noexcept { events_.clear(); }

  void wait() const {
    if (!empty())
      detail::check(detail::wait_for_events(size(), get_event_ptr()), "clWaitForEvents");
  }

  /// The raw events, in the form that OpenCL takes: null if there are none.
  const cl_event* get_event_ptr() const noexcept {
    static_assert(sizeof(event) == sizeof(void*));
    return empty() ? nullptr : &events_.front().get();
  }

 private:
  std::vector<event> events_;
};

}  // namespace upsweep
