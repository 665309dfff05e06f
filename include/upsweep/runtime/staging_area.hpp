// Moves pageable memory through pinned pieces. A driver does that too, but with one thread, which
// copies at a fraction of the bus's speed.
#pragma once

#include <cstring>
#include <thread>
#include <upsweep/runtime/pinned_memory.hpp>
#include <upsweep/runtime/transfer_list.hpp>

namespace upsweep::detail {

/// Each thread has two pieces: it copies one while the device moves the other.
class staging_area {
 public:
  UPSWEEP_COLD staging_area(const queue_state& served, std::size_t threads)
      : up_(served.owner, served.target), down_(served.owner, served.target), threads_(threads) {}

  /// Blocks until the data has arrived. Earlier work on the buffer must have ended.
  UPSWEEP_COLD void move(const host_transfer& whole) {
    transfer_list list;
    std::size_t unmoved = 0;
    list.post(whole, unmoved);
    list.close();
    serve(list, whole.bytes);
    list.wait(unmoved);
  }

  /// Works until `list`, which will get about `bytes`, is closed. A failure goes to the list.
  UPSWEEP_COLD void serve(transfer_list& list, std::uint64_t bytes) noexcept {
    const std::lock_guard lock(mutex_);
    try {
      if (!pinned_) pinned_ = std::make_unique<pinned_memory>(up_, threads_ * thread_bytes);
      work_on_threads(list, pinned_->host(),
                      std::min<std::uint64_t>(threads_, 1 + bytes / thread_bytes));
    } catch (...) {
      list.close(std::current_exception());
    }
    finish();  // after a failure too, the next transfer must find the pieces idle
  }

  /// Has OpenCL move `copy` by itself.
  event start(const host_transfer& copy) const {
    const command_queue& queue = copy.is_upload ? up_ : down_;
    event moved = copy.start(queue);
    queue.flush();
    return moved;
  }

  void finish() const noexcept {
    up_.shared_state()->wait_until_idle();
    down_.shared_state()->wait_until_idle();
  }

 private:
  static constexpr std::size_t thread_bytes = 2 * transfer_list::piece_bytes;

  struct slot {
    char* pinned;
    transfer_list::job piece{};
    event moved{};

    bool is_busy() const { return moved.get() != nullptr; }
  };

  /// Each new thread starts half of the rest, so all are soon at work.
  UPSWEEP_COLD void work_on_threads(transfer_list& list, char* pinned,
                                    std::size_t count) const noexcept {
    try {
      if (count == 1) return work(list, pinned);
      std::thread other([&, holds_up = thread_holds_up_queue()] {
        thread_holds_up_queue() = holds_up;
        work_on_threads(list, pinned + count / 2 * thread_bytes, count - count / 2);
      });
      work_on_threads(list, pinned, count / 2);
      other.join();
    } catch (...) {
      list.close(std::current_exception());
    }
  }

  UPSWEEP_COLD void work(transfer_list& list, char* pinned) const {
    std::array<slot, 2> slots{{{pinned}, {pinned + transfer_list::piece_bytes}}};
    for (std::size_t turn = 0;; turn = 1 - turn) {
      slot& mine = slots[turn];
      if (mine.is_busy()) {
        std::exchange(mine.moved, {}).wait();
        const host_transfer& old = mine.piece.copy;
        if (!old.is_upload) std::memcpy(old.host, mine.pinned, old.bytes);
        list.finish(mine.piece);
      }
      const bool is_idle = !slots[1 - turn].is_busy();
      mine.piece = list.take(is_idle);
      host_transfer staged = mine.piece.copy;
      if (staged.bytes == 0 && is_idle) return;
      if (staged.bytes == 0) continue;
      if (staged.is_upload) std::memcpy(mine.pinned, staged.host, staged.bytes);
      staged.host = mine.pinned;
      mine.moved = start(staged);
    }
  }

  // Its own, since the served queue may be waiting for a transfer. Two can run at once.
  command_queue up_, down_;
  std::size_t threads_;
  std::unique_ptr<pinned_memory> pinned_;
  std::mutex mutex_;
};

}  // namespace upsweep::detail
