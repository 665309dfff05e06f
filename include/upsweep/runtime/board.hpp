// The scratch memory through which the work-groups of a launch pass totals to each other.
#pragma once

#include <bit>
#include <upsweep/core/transfer.hpp>
#include <upsweep/runtime/scratch_allocator.hpp>

namespace upsweep::detail {

/// Each word carries the epoch of the call that wrote it, so a call need not clear the board.
/// kernel/board.hpp has the layout. Use it only within a `submission`.
class board {
 public:
  static constexpr std::size_t header_bytes = 128;
  static constexpr cl_uint last_epoch = 0x7fffffff;

  /// Starts a call that needs `bytes` of slots.
  void begin(queue_state& queue, submission& commands, std::size_t bytes) {
    bytes += header_bytes;
    if (auto lender = scratch_allocators::of(queue.owner)) {
      // A host library gets each block back before the call returns, so this one is cleared anew.
      const buffer& lent = commands.hold([&] { return borrow_scratch(lender, queue, bytes); });
      start_on(lent, queue, commands, bytes);
      kept_ = {};
    } else if (bytes > kept_.size()) {
      const buffer fresh(queue.owner, std::bit_ceil(bytes));
      start_on(fresh, queue, commands, fresh.size());
      kept_ = fresh;
    } else if (epoch_ == last_epoch || failures_seen_ != driver_failures()) {
      start_on(kept_, queue, commands, kept_.size());
    }
    ++epoch_;
  }

  const cl_mem& memory() const noexcept { return memory_; }
  const cl_uint& epoch() const noexcept { return epoch_; }

  /// Lets a test reach the wrap-around without two billion calls.
  void skip_to(cl_uint epoch) noexcept { epoch_ = epoch; }

 private:
  UPSWEEP_COLD void start_on(cl_mem fresh, queue_state& queue, submission& commands,
                             std::size_t bytes) {
    const std::uint64_t failures = driver_failures();
    commands.sequence();
    enqueue_zeros(queue, fresh, 0, bytes);
    commands.sequence();
    memory_ = fresh;
    epoch_ = 0;
    failures_seen_ = failures;
  }

  buffer kept_;
  cl_mem memory_ = nullptr;
  cl_uint epoch_ = 0;
  std::uint64_t failures_seen_ = 0;
};

}  // namespace upsweep::detail
