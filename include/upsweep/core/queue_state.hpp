// What the library knows about each queue, shared by all wrappers of it.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <memory>
#include <mutex>
#include <thread>
#include <upsweep/core/memory_pool.hpp>
#include <upsweep/core/os.hpp>
#include <vector>

namespace upsweep::detail {

struct workspace;

struct context_mutexes : std::array<std::mutex, 61> {};

/// Guards the state of a context's queues and buffers. It is held only while commands are enqueued.
inline std::mutex& context_mutex(cl_context context) {
  auto& mutexes = immortal<context_mutexes>();
  return mutexes[reinterpret_cast<std::uintptr_t>(context) % mutexes.size()];
}

/// Whether the runtime cut a launch's loops short, once it has `arrived`.
struct loop_report {
  event arrived;
  cl_uint was_cut_short = 0;
};

struct queue_state : std::enable_shared_from_this<queue_state> {
  static constexpr const char* noun = "command_queue";

  UPSWEEP_COLD explicit queue_state(handle<cl_command_queue> queue)
      : object(std::move(queue)),
        owner(object.get_info<cl_context>(CL_QUEUE_CONTEXT)),
        target(object.get_info<cl_device_id>(CL_QUEUE_DEVICE)),
        out_of_order((object.get_info<cl_command_queue_properties>(CL_QUEUE_PROPERTIES) &
                      CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0),
        device_bytes(target.global_memory_size()),
        finish_skips_flushed(contains(target.platform().name(), "rusticl")),
        mutex(context_mutex(owner)) {}

  memory_pool::user as_pool_user() const noexcept { return {object, owner, target}; }

  /// Throws if the runtime gave up on a kernel. Some compile at a kernel's first launch, and tell
  /// of a failure only through that launch's event.
  void check_launches() {
    const std::lock_guard lock(mutex);
    if (!loop_reports.empty()) check_loop_reports();
    while (!first_launches.empty()) {
      const cl_int status = first_launches.front().status();
      if (status > CL_COMPLETE) return;
      first_launches.erase(first_launches.begin());
      check(status, "a kernel's launch");
    }
  }

  /// The caller holds the mutex.
  UPSWEEP_COLD void check_loop_reports() {
    bool was_cut_short = false;
    std::erase_if(loop_reports, [&](const auto& report) {
      if (!has_ended(report->arrived)) return false;
      was_cut_short = was_cut_short || report->was_cut_short != 0;
      return true;
    });
    if (!was_cut_short) return;
    ++broken_launches;
    fail<unsupported>(
        "$0 stops a work-item's loops after 65,535 iterations in all, and a kernel needed more, so "
        "its output is not valid. Use shorter ranges or loops, or another device.",
        {target.name()});
  }

  /// Whether a first launch has yet to end, so that the runtime may still be compiling it.
  bool may_be_compiling() {
    const std::lock_guard lock(mutex);
    return !std::all_of(first_launches.begin(), first_launches.end(), has_ended);
  }

  cl_int wait_until_idle() const noexcept {
    if (finish_skips_flushed) clEnqueueMarkerWithWaitList(object, 0, nullptr, nullptr);
    return clFinish(object);
  }

  void finish() {
    check(wait_until_idle(), "clFinish");
    check_launches();
  }

  struct last_id : std::atomic<std::uint64_t> {};

  const std::uint64_t id = ++immortal<last_id>();
  const handle<cl_command_queue> object;
  const context owner;
  const device target;
  const bool out_of_order;
  const std::uint64_t device_bytes;
  const bool finish_skips_flushed;  ///< Rusticl's `clFinish` can return early after a `clFlush`.
  std::mutex& mutex;

  bool serves_context = false;  ///< The queue of containers that name only the context.
  std::atomic<bool> registered = false;
  std::vector<event> first_launches;
  std::vector<std::shared_ptr<loop_report>> loop_reports;
  std::uint64_t broken_launches = 0;  ///< Each may have left the scratch memory in any state.
  std::shared_ptr<workspace> work;    ///< Kernels and scratch memory, made on first use.
};

/// Held by a thread that works for a queue. The process waits for it before it exits.
struct helper_thread_pass {
  helper_thread_pass() noexcept { ++count(); }
  helper_thread_pass(const helper_thread_pass& /*other*/) noexcept : helper_thread_pass() {}
  helper_thread_pass& operator=(const helper_thread_pass&) = delete;
  ~helper_thread_pass() { --count(); }

  struct passes : std::atomic<int> {};
  static passes& count() { return immortal<passes>(); }
};

/// The queues that have had work. Keeping them lets a raw handle that is wrapped anew find its
/// kernels again, and lets the process finish their work before it exits.
class queue_registry {
  using entry = std::shared_ptr<queue_state>;

 public:
  static queue_registry& instance() { return immortal<queue_registry>(); }

  template <class Predicate>
  entry find(Predicate wanted) {
    const std::lock_guard lock(mutex_);
    const auto found = std::find_if(queues_.rbegin(), queues_.rend(),
                                    [&](const entry& queue) { return wanted(*queue); });
    if (found == queues_.rend()) return nullptr;
    std::rotate(queues_.rbegin(), found, found + 1);
    return queues_.back();
  }

  /// Registers `queue`, and lets go of queues that nobody uses any more.
  UPSWEEP_COLD void add(queue_state& queue) {
    static const int for_exit_on_other_threads = std::atexit(finish_all);
    (void)for_exit_on_other_threads;
    std::vector<entry> dropped;
    {
      const std::lock_guard lock(mutex_);
      if (queue.registered) return;
      std::size_t unwrapped = 0;
      dropped = extract([&](const entry& old) {
        return old.use_count() == 1 &&
               (old->object.get_info<cl_uint>(CL_QUEUE_REFERENCE_COUNT) == 1 ||
                ++unwrapped > most_unwrapped);
      });
      queues_.push_back(queue.shared_from_this());
      queue.registered = true;
    }
    retire(dropped);
  }

  /// Forgets the queues of `context`, and returns them.
  UPSWEEP_COLD std::vector<entry> remove(cl_context context) {
    std::unique_lock lock(mutex_);
    std::vector<entry> dropped =
        extract([&](const entry& queue) { return queue->owner == context; });
    lock.unlock();
    retire(dropped);
    return dropped;
  }

  /// Whether this thread has called `finish_all`, and is now destroying static objects.
  static bool& thread_is_exiting() { return instance().exit_flag_(); }

  /// Runtimes crash when the process exits under a running kernel.
  UPSWEEP_COLD static void finish_all() {
    thread_is_exiting() = true;
    const std::vector<entry> all = instance().snapshot();
    if (all.empty()) return;
    os::run_on_new_thread([&] {
      for (const entry& queue : all) queue->wait_until_idle();
    });
    while (helper_thread_pass::count() != 0) std::this_thread::yield();
  }

  /// For the end of a thread that made a first launch. If the thread is ending the process,
  /// `atexit` is too late for a compiler at work. If not, the launch may be waiting for this
  /// thread's end, so the wait is bounded.
  UPSWEEP_COLD static void await_compilers() {
    const auto deadline = clock::now() + patience;
    for (const entry& queue : instance().snapshot()) {
      while (queue->may_be_compiling() && pause_before(deadline)) clFlush(queue->object);
    }
  }

  /// Waits for the work that all queues have now. That may be waiting for this thread, so the wait
  /// is bounded.
  UPSWEEP_COLD static void await_work() {
    const auto deadline = clock::now() + patience;
    for (const entry& queue : instance().snapshot()) {
      const event marker = flushed_marker(queue->object);
      while (!has_ended(marker) && pause_before(deadline)) continue;
    }
  }

 private:
  using clock = std::chrono::steady_clock;
  static constexpr std::chrono::seconds patience{5};

  static bool pause_before(clock::time_point deadline) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    return clock::now() < deadline;
  }

  static void retire(const std::vector<entry>& dropped) {
    for (const entry& queue : dropped) {
      queue->wait_until_idle();
      memory_pool::instance().forget(queue->object);
    }
  }

  std::vector<entry> snapshot() {
    const std::lock_guard lock(mutex_);
    return queues_;
  }

  // Runtimes count their own references too, so the count alone cannot spot every abandoned queue.
  static constexpr std::size_t most_unwrapped = 32;

  template <class Predicate>
  UPSWEEP_COLD std::vector<entry> extract(Predicate unwanted) {
    std::vector<entry> extracted;
    for (std::size_t index = queues_.size(); index-- > 0;) {
      if (!unwanted(queues_[index])) continue;
      queues_[index]->registered = false;
      extracted.push_back(queues_[index]);
      queues_.erase(queues_.begin() + static_cast<std::ptrdiff_t>(index));
    }
    return extracted;
  }

  // Through a pointer, so that all shared libraries use one flag.
  bool& (*const exit_flag_)() = []() -> bool& {
    thread_local bool flag = false;
    return flag;
  };
  std::mutex mutex_;
  std::vector<entry> queues_;  // the most recently used last
};

inline const bool queues_finish_at_exit = os::run_at_main_thread_exit<queue_registry::finish_all>();

}  // namespace upsweep::detail
