// The one way by which commands reach a queue.
#pragma once

#include <mutex>
#include <upsweep/core/kernel.hpp>
#include <upsweep/core/statistics.hpp>

namespace upsweep::detail {

/// The work-items of a launch, as `clEnqueueNDRangeKernel` takes them.
struct grid {
  cl_uint dimensions;
  const std::size_t* offset;
  const std::size_t* global;
  const std::size_t* local;
};

/// While it lives, no other thread enqueues in the context. That makes a call's commands one
/// unit, so they may share the queue's kernels and scratch memory.
class submission {
 public:
  explicit submission(queue_state& queue) : queue_(queue), lock_(queue.mutex, std::defer_lock) {
    if (!queue.registered) queue_registry::instance().add(queue);
    lock_.lock();
  }

  /// Holds what `borrow()` returns to the end. The lender's code runs outside the lock, so other
  /// threads' commands may come in between.
  template <class Borrow>
  const buffer& hold(Borrow borrow) {
    lock_.unlock();
    held_ = borrow();
    lock_.lock();
    return held_;
  }

  /// Makes the following commands wait for what other queues were given to do with `memory`.
  void use(buffer_state& memory) {
    if (memory.last_user_id != queue_.id) take_over(memory);
  }

  /// Makes the following commands wait for the earlier ones, even on an out-of-order queue.
  void sequence() {
    if (queue_.out_of_order) {
      UPSWEEP_CL(clEnqueueBarrierWithWaitList, queue_.object, 0, nullptr, nullptr);
    }
  }

  void launch(kernel_state& kernel, const grid& items, const wait_list& after = {},
              cl_event* done = nullptr) {
    first_launch* const record = kernel.program_launch.get();
    const bool is_first = record != nullptr && !record->claimed;
    cl_event raw = nullptr;
    UPSWEEP_CL_ENQUEUE(clEnqueueNDRangeKernel, queue_.object, kernel.object, items.dimensions,
                       items.offset, items.global, items.local, after.size(), after.get_event_ptr(),
                       is_first || done != nullptr ? &raw : nullptr);
    counters().kernel_launches.fetch_add(1, std::memory_order_relaxed);
    if (done != nullptr) *done = raw;
    if (is_first) note_first_launch(kernel.program_launch, event(raw, done != nullptr));
  }

 private:
  void take_over(buffer_state& memory) {
    if (memory.owner != queue_.owner.get()) {
      fail<invalid_argument>(
          "the call's containers and queue belong to different contexts. Only `copy` can move "
          "data from one context to another.");
    }
    if (memory.is_mapped) {
      fail<invalid_argument>("the mapped_view is mapped to the host: call its unmap() first");
    }
    if (const auto other = memory.last_user.lock(); other && other->object != queue_.object.get()) {
      cl_event raw = nullptr;
      UPSWEEP_CL(clEnqueueMarkerWithWaitList, other->object, 0, nullptr, &raw);
      const event marker(raw, false);
      UPSWEEP_CL(clFlush, other->object);
      UPSWEEP_CL(clEnqueueBarrierWithWaitList, queue_.object, 1, &raw, nullptr);
      if (!other->watched.empty()) queue_.watch_with(*other);
      for (const auto& report : other->loop_reports) {
        if (std::ranges::count(queue_.loop_reports, report) == 0)
          queue_.loop_reports.push_back(report);
      }
    }
    memory.set_last_user(queue_);
  }

  UPSWEEP_COLD void note_first_launch(const std::shared_ptr<first_launch>& record,
                                      const event& launch) {
    os::run_at_thread_exit<queue_registry::await_compilers>();
    queue_.watch({launch, record});
    record->claimed = true;
    if (record->recorded) return;
    record->launch = launch;
    record->recorded = true;
  }

  queue_state& queue_;
  buffer held_;
  std::unique_lock<std::mutex> lock_;
};

}  // namespace upsweep::detail
