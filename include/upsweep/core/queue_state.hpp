// What the library knows about each queue, shared by all wrappers of it.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <exception>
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

/// Tells the disk cache when a program has first run.
struct first_launch {
  std::atomic<bool> claimed = false;  ///< False again if that launch fails.
  std::atomic<bool> recorded = false;
  event launch;  ///< Readable once `recorded` is set.
};

/// A command that tells of a failure only through its event: a staged copy, or a kernel's first
/// launch, at which some runtimes compile it.
struct watched_command {
  event done;
  std::shared_ptr<first_launch> program;  ///< Null for a copy.
  /// Shared by the queues that watch it. Once one has thrown, the failure spreads no further.
  std::shared_ptr<bool> was_reported = share<bool>(false);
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

  /// Ends a wait for this queue, for which `call` gave `code`. Throws if the wait or a command
  /// before it has failed.
  void check_wait(cl_int code, const char* call) {
    const std::lock_guard lock(mutex);
    if (!watched.empty()) check_watched(code, call);
    check(code, call);
    if (!loop_reports.empty()) check_loop_reports();
  }

  /// The caller holds the mutex.
  UPSWEEP_COLD void watch(const watched_command& added) {
    std::erase_if(watched, [&](const watched_command& each) {
      return each.done.get() == added.done.get() || status_of(each.done) == CL_COMPLETE;
    });
    watched.push_back(added);
  }

  /// For work that depends on `other`'s. The caller holds the mutex.
  UPSWEEP_COLD void watch_with(queue_state& other) {
    std::erase_if(other.watched,
                  [](const auto& each) { return status_of(each.done) == CL_COMPLETE; });
    for (const watched_command& each : other.watched) {
      if (!*each.was_reported) watch(each);
    }
  }

  /// One exception stands for all that have failed so far. The caller holds the mutex.
  UPSWEEP_COLD void check_watched(cl_int code, const char* call) {
    std::erase_if(watched, [&](const watched_command& each) {
      const cl_int status = status_of(each.done);
      if (status >= CL_COMPLETE) return status == CL_COMPLETE;
      *each.was_reported = true;
      if (each.program) each.program->claimed = false;  // its next launch may fail as quietly
      if (code == CL_SUCCESS) {
        code = status;
        call = each.program ? "a kernel's launch" : "copy_async";
      }
      return true;
    });
    check(code, call);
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
    ++driver_failures();
    fail<unsupported>(
        "$0 stops a work-item's loops after 65,535 iterations in all, and a kernel needed more, so "
        "its output is not valid. Use shorter ranges or loops, or another device.",
        {target.name()});
  }

  /// Whether a first launch has yet to end, so that the runtime may still be compiling it.
  bool may_be_compiling() {
    const std::lock_guard lock(mutex);
    return std::any_of(watched.begin(), watched.end(), [](const watched_command& each) {
      return each.program && !has_ended(each.done);
    });
  }

  cl_int wait_until_idle() const noexcept {
    return wait_out([&] {
      const cl_int code = finish_skips_flushed
                              ? clEnqueueMarkerWithWaitList(object, 0, nullptr, nullptr)
                              : CL_SUCCESS;
      const cl_int finished = clFinish(object);
      return code != CL_SUCCESS ? code : finished;
    });
  }

  void finish() { check_wait(wait_until_idle(), "clFinish"); }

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
  std::vector<watched_command> watched;
  std::vector<std::shared_ptr<loop_report>> loop_reports;
  std::shared_ptr<workspace> work;  ///< Kernels and scratch memory, made on first use.
};

/// Waits for a queue as an exception passes, which may free host memory that its commands use.
class unwinding_guard {
 public:
  unwinding_guard() = default;
  explicit unwinding_guard(queue_state& queue) : queue_(&queue) {}
  unwinding_guard(const unwinding_guard&) = delete;
  unwinding_guard& operator=(const unwinding_guard&) = delete;
  ~unwinding_guard() {
    if (queue_ == nullptr || std::uncaught_exceptions() == exceptions_) return;
    try {
      queue_->finish();
    } catch (const std::exception&) {
      // The exception that is passing stands for this one too.
    }
  }

  /// For a call that does not block: until it has such a command, the queue may be held back.
  void cover(queue_state& queue) noexcept { queue_ = &queue; }

 private:
  queue_state* queue_ = nullptr;
  int exceptions_ = std::uncaught_exceptions();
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
        return old.use_count() == 1 && (is_abandoned(*old) || ++unwrapped > most_unwrapped);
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
    if (os::other_threads_are_gone()) return;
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

  /// An exception here would drop the queues before it, with their blocks still in the pool.
  static bool is_abandoned(const queue_state& queue) noexcept {
    cl_uint references = 0;
    clGetCommandQueueInfo(queue.object, CL_QUEUE_REFERENCE_COUNT, sizeof(references), &references,
                          nullptr);
    return references == 1;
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
