// The scratch memory through which the work-groups of a launch pass totals to each other.
#pragma once

#include <bit>
#include <upsweep/core/transfer.hpp>

namespace upsweep::detail {

/// Each word carries the epoch of the call that wrote it, so a call need not clear the board.
/// kernel/board.hpp has the layout. Use it only within a `submission`.
class board {
 public:
  static constexpr std::size_t header_bytes = 128;
  static constexpr cl_uint last_epoch = 0x7fffffff;

  /// Starts a call that needs `bytes` of slots.
  void begin(queue_state& queue, submission& commands, std::size_t bytes) {
    if (!memory_ || header_bytes + bytes > bytes_ || epoch_ == last_epoch) {
      renew(queue, commands, std::max(bytes_, std::bit_ceil(header_bytes + bytes)));
    }
    ++epoch_;
  }

  const cl_mem& memory() const noexcept { return memory_.get(); }
  const cl_uint& epoch() const noexcept { return epoch_; }

  /// Lets a test reach the wrap-around without two billion calls.
  void skip_to(cl_uint epoch) noexcept { epoch_ = epoch; }

 private:
  UPSWEEP_COLD void renew(queue_state& queue, submission& commands, std::size_t bytes) {
    handle<cl_mem> fresh = allocate(queue.owner, bytes, CL_MEM_READ_WRITE, nullptr);
    enqueue_zeros(queue, fresh, 0, bytes);
    commands.sequence();
    memory_ = std::move(fresh);
    bytes_ = bytes;
    epoch_ = 0;
  }

  handle<cl_mem> memory_;
  std::size_t bytes_ = 0;
  cl_uint epoch_ = 0;
};

}  // namespace upsweep::detail
