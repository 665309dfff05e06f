// Moves pageable memory through pinned chunks. A driver does that too, but with one thread, which
// copies at a fraction of the bus's speed.
#pragma once

#include <cstring>
#include <exception>
#include <thread>
#include <upsweep/runtime/pinned_memory.hpp>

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

/// Each thread has two chunks: it copies one while the device moves the other.
class staging_area {
 public:
  static constexpr std::size_t chunk_bytes = 1 << 20;

  UPSWEEP_COLD staging_area(const queue_state& served, std::size_t threads)
      : queue_(served.owner, served.target),
        threads_(threads),
        chunks_(queue_, threads * 2 * chunk_bytes) {}

  /// Blocks until the data has arrived. Earlier work on the buffer must have ended.
  UPSWEEP_COLD void move(const host_transfer& whole) {
    const std::lock_guard lock(mutex_);
    std::atomic<std::size_t> next = 0;
    try {
      move_on_threads(whole, next, chunks_.host(),
                      std::min(threads_, 1 + whole.bytes / (2 * chunk_bytes)));
    } catch (...) {
      clFinish(queue_);  // the next transfer must find the chunks idle
      throw;
    }
  }

 private:
  struct slot {
    host_transfer part;
    char* pageable = nullptr;
    event moved;

    void settle() {
      if (moved.get() == nullptr) return;
      std::exchange(moved, {}).wait();
      if (!part.is_upload) std::memcpy(pageable, part.host, part.bytes);
    }
  };

  /// Each new thread starts half of the rest, so all are soon at work.
  UPSWEEP_COLD void move_on_threads(const host_transfer& whole, std::atomic<std::size_t>& next,
                                    char* pinned, std::size_t count) const {
    if (count == 1) return move_chunks(whole, next, pinned);
    std::exception_ptr failure;
    std::jthread other([&] {
      try {
        move_on_threads(whole, next, pinned + count / 2 * 2 * chunk_bytes, count - count / 2);
      } catch (...) {
        failure = std::current_exception();
      }
    });
    move_on_threads(whole, next, pinned, count / 2);
    other.join();
    if (failure) std::rethrow_exception(failure);
  }

  UPSWEEP_COLD void move_chunks(const host_transfer& whole, std::atomic<std::size_t>& next,
                                char* pinned) const {
    std::array<slot, 2> slots{};
    for (std::size_t turn = 0;; turn = 1 - turn) {
      slot& mine = slots[turn];
      mine.settle();
      const std::size_t at = next.fetch_add(chunk_bytes);
      if (at >= whole.bytes) return slots[1 - turn].settle();
      mine.pageable = whole.host + at;
      mine.part = {whole.memory, whole.offset + at, std::min(chunk_bytes, whole.bytes - at),
                   pinned + turn * chunk_bytes, whole.is_upload};
      if (whole.is_upload) std::memcpy(mine.part.host, mine.pageable, mine.part.bytes);
      mine.moved = mine.part.start(queue_);
      queue_.flush();
    }
  }

  command_queue queue_;  ///< Its own, since the served queue may be waiting for this transfer.
  std::size_t threads_;
  pinned_memory chunks_;
  std::mutex mutex_;
};

}  // namespace upsweep::detail
