// Hands out pending copies, a piece at a time, to the threads that stage them.
#pragma once

#include <condition_variable>
#include <exception>
#include <forward_list>
#include <upsweep/core/command_queue.hpp>

namespace upsweep::detail {

/// A copy between a buffer and host memory.
struct host_transfer {
  buffer memory;
  std::size_t offset;
  std::size_t bytes;
  char* host;  ///< Only read, if the copy is to the device.
  bool is_upload;

  /// Enqueues it as OpenCL's own command.
  event start(cl_command_queue queue) const {
    const cl_mem raw = memory.state().object;
    cl_event done = nullptr;
    if (is_upload) {
      UPSWEEP_CL_ENQUEUE(clEnqueueWriteBuffer, queue, raw, CL_FALSE, offset, bytes, host, 0,
                         nullptr, &done);
    } else {
      UPSWEEP_CL_ENQUEUE(clEnqueueReadBuffer, queue, raw, CL_FALSE, offset, bytes, host, 0, nullptr,
                         &done);
    }
    return event(done, false);
  }
};

class transfer_list {
 public:
  static constexpr std::size_t piece_bytes = 1 << 20;

  struct job {
    host_transfer copy{};
    std::size_t* unmoved = nullptr;  ///< The bytes that its poster still waits for.
  };

  /// `copy` must not be empty. Only this list may touch `unmoved` until it has been waited for.
  UPSWEEP_COLD void post(const host_transfer& copy, std::size_t& unmoved) {
    const std::lock_guard lock(mutex_);
    std::forward_list<job>& jobs = jobs_[copy.is_upload ? 1 : 0];
    jobs.insert_after(std::next(jobs.before_begin(), std::ranges::distance(jobs)),
                      {copy, &unmoved});
    unmoved += copy.bytes;
    posted_.notify_all();
  }

  UPSWEEP_COLD void wait(const std::size_t& unmoved) {
    std::unique_lock lock(mutex_);
    moved_.wait(lock, [&] { return unmoved == 0 || failure_; });
    if (failure_) std::rethrow_exception(failure_);
  }

  /// Lets the threads end once all that was posted has moved. A `failure` ends them at once.
  UPSWEEP_COLD void close(const std::exception_ptr& failure = nullptr) noexcept {
    const std::lock_guard lock(mutex_);
    is_closed_ = true;
    if (!failure_) failure_ = failure;
    posted_.notify_all();
    moved_.notify_all();
  }

  /// The next piece, or one of no bytes. The two directions take turns, since a bus has both.
  UPSWEEP_COLD job take(bool may_block) {
    std::unique_lock lock(mutex_);
    const auto has_work = [&] { return !jobs_[0].empty() || !jobs_[1].empty(); };
    posted_.wait(lock, [&] { return !may_block || is_closed_ || has_work(); });
    if (failure_ || !has_work()) return {};
    if (!jobs_[1 - turn_].empty()) turn_ = 1 - turn_;

    job piece = jobs_[turn_].front();
    host_transfer& rest = jobs_[turn_].front().copy;
    piece.copy.bytes = std::min(rest.bytes, piece_bytes);
    rest.offset += piece.copy.bytes;
    rest.host += piece.copy.bytes;
    rest.bytes -= piece.copy.bytes;
    if (rest.bytes == 0) jobs_[turn_].pop_front();
    return piece;
  }

  UPSWEEP_COLD void finish(const job& piece) {
    const std::lock_guard lock(mutex_);
    if ((*piece.unmoved -= piece.copy.bytes) == 0) moved_.notify_all();
  }

 private:
  std::mutex mutex_;
  std::condition_variable posted_, moved_;
  std::array<std::forward_list<job>, 2> jobs_;
  std::size_t turn_ = 0;
  bool is_closed_ = false;
  std::exception_ptr failure_;
};

}  // namespace upsweep::detail
