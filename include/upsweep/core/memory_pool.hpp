// Keeps freed device memory for later calls: making a large buffer takes longer than filling it.
#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <upsweep/core/event.hpp>
#include <vector>

namespace upsweep {

/// What the pool of freed device memory holds, and how often it has helped.
struct pool_counts {
  std::size_t blocks = 0;    ///< Free blocks that the pool holds now.
  std::uint64_t bytes = 0;   ///< Their total size.
  std::uint64_t hits = 0;    ///< Requests so far that it met with one of them.
  std::uint64_t misses = 0;  ///< Requests so far that needed new memory.
};

namespace detail {

/// One for the process, so that its limit holds however many contexts share a device.
class memory_pool {
 public:
  /// Not retained: the queue's blocks are forgotten before it goes.
  struct user {
    cl_command_queue queue = nullptr;
    cl_context owner = nullptr;
    cl_device_id target = nullptr;
  };

  struct block {
    handle<cl_mem> memory;
    std::size_t bytes = 0;
    user last;     ///< Its queue may still have commands for the block.
    event idle{};  ///< Follows those commands. Made once another queue has wanted the block.
  };

  static constexpr std::size_t most_blocks = 256;

  memory_pool() { blocks_.reserve(most_blocks + 1); }

  static memory_pool& instance() { return immortal<memory_pool>(); }

  /// The smallest block of `least` to `most` bytes that `taker` can use without a wait, or none.
  /// Waiting would tie unrelated queues together, and hang if one is held back by a user event.
  block take(const user& taker, std::size_t least, std::size_t most) {
    const std::lock_guard lock(mutex_);
    block* best = nullptr;
    for (const bool own : {true, false}) {
      for (std::size_t index = blocks_.size(); index-- > 0;) {
        block& each = blocks_[index];
        if (each.bytes < least || each.bytes > most) continue;
        if (own ? each.last.queue != taker.queue : !can_move(each, taker)) continue;
        best = &each;
        most = each.bytes - 1;
        if (most < least) break;
      }
      if (best != nullptr) {
        ++counts_.hits;
        return extract(*best);
      }
    }
    ++counts_.misses;
    return {};
  }

  /// Keeps `freed` if its queue `is_known`, which must turn false before that queue is forgotten.
  void give(block freed, const std::atomic<bool>& is_known, std::uint64_t device_bytes) noexcept {
    const std::uint64_t chosen = limit_;
    const std::uint64_t limit = chosen != default_limit ? chosen : device_bytes / 8;
    const cl_device_id target = freed.last.target;
    block oldest;
    {
      const std::lock_guard lock(mutex_);
      if (!is_known || freed.bytes > limit) return;
      counts_.bytes += freed.bytes;
      blocks_.push_back(std::move(freed));
      if (blocks_.size() > most_blocks) oldest = extract(blocks_.front());
      if (counts_.bytes <= limit) return;
    }
    drop([&](const block& each) { return each.last.target == target; }, limit);
  }

  UPSWEEP_COLD void forget(cl_command_queue queue) noexcept {
    drop([&](const block& each) { return each.last.queue == queue; }, 0);
  }

  UPSWEEP_COLD void trim(std::uint64_t kept_bytes) noexcept {
    drop([](const block&) { return true; }, kept_bytes);
  }

  void set_limit(std::uint64_t bytes) noexcept {
    limit_ = bytes;
    trim(bytes);
  }

  pool_counts counts() {
    const std::lock_guard lock(mutex_);
    counts_.blocks = blocks_.size();
    return counts_;
  }

  static constexpr std::uint64_t default_limit = UINT64_MAX;

 private:
  /// Whether another queue is done with `wanted`. The first time, that is rarely known yet.
  UPSWEEP_COLD static bool can_move(block& wanted, const user& taker) {
    if (wanted.last.owner != taker.owner || wanted.last.target != taker.target) return false;
    if (wanted.idle.get() == nullptr) wanted.idle = flushed_marker(wanted.last.queue);
    return wanted.idle.get() != nullptr && wanted.idle.status() == CL_COMPLETE;
  }

  block extract(block& kept) noexcept {
    const auto place = blocks_.begin() + (&kept - blocks_.data());
    block taken = std::move(kept);
    blocks_.erase(place);
    counts_.bytes -= taken.bytes;
    return taken;
  }

  /// Frees the oldest of the blocks that are `meant`, until those left have at most `kept_bytes`.
  template <class Predicate>
  UPSWEEP_COLD void drop(Predicate meant, std::uint64_t kept_bytes) noexcept {
    while (true) {
      block freed;  // after the lock has gone, since freeing may wait for the device
      const std::lock_guard lock(mutex_);
      block* oldest = nullptr;
      std::uint64_t bytes = 0;
      for (block& each : blocks_) {
        if (!meant(each)) continue;
        if (oldest == nullptr) oldest = &each;
        bytes += each.bytes;
      }
      if (bytes <= kept_bytes) return;
      freed = extract(*oldest);
    }
  }

  std::mutex mutex_;
  std::vector<block> blocks_;  // the most recently freed last
  pool_counts counts_;
  std::atomic<std::uint64_t> limit_ = default_limit;
};

}  // namespace detail

/// The pool's counts now.
inline pool_counts pool_statistics() { return detail::memory_pool::instance().counts(); }

/// Gives the pool's free blocks back to the runtime, oldest first, until `kept_bytes` are left.
inline void trim_pool(std::uint64_t kept_bytes = 0) noexcept {
  detail::memory_pool::instance().trim(kept_bytes);
}

/// The most that the pool keeps for each device; 0 turns it off. Without an argument, an eighth of
/// the device's memory, as at the start.
inline void set_pool_limit(std::uint64_t bytes = detail::memory_pool::default_limit) noexcept {
  detail::memory_pool::instance().set_limit(bytes);
}

}  // namespace upsweep
