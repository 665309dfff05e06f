// The positions or counts that a kernel finds, which the host either waits for or leaves be.
#pragma once

#include <memory>
#include <upsweep/skeleton/host_result.hpp>

namespace upsweep::detail::skeleton {

/// Two words, which are zeros until a skeleton sets them or has a kernel write them.
class answer {
 public:
  /// One that is waited for.
  explicit answer(queue_ref queue = {}) {
    // The wrapper of another library's queue is a temporary, which this outlives.
    if (queue.state() != nullptr) queue_ = choose_queue(queue, nullptr);
  }

  /// One that stays on the device, on its way to `target`.
  answer(queue_ref queue, buffer_state* target) : answer(queue) {
    target_ = target;
    waits_ = false;
  }

  /// Another for the same call.
  answer sibling() const { return waits_ ? answer(queue()) : answer(queue(), target_); }

  bool waits() const noexcept { return waits_; }

  /// The queue of the call's first kernel, or until then the one that it was given.
  queue_ref queue() const { return queue_ref(queue_.shared_state().get()); }

  /// The same, for a kernel that has bound these arguments.
  const command_queue& queue_for(arguments& bound) {
    if (is_chosen_) return queue_;
    queue_ = bound.has_memory() ? choose_queue(queue(), bound) : choose_queue(queue(), target_);
    is_chosen_ = true;
    // A target in another context must fail the call before anything is written.
    if (target_ != nullptr) submission(queue_.state()).use(*target_);
    return queue_;
  }

  /// The same, for one that will read `n` elements of each of these.
  template <class... Ranges>
  const command_queue& queue_for(std::uint64_t n, const Ranges&... ranges) {
    arguments bound;
    (bound.range(ranges, n, access::read), ...);
    return queue_for(bound);
  }

  void set(std::uint64_t first) { words_ = {first, 0}; }

  /// Calls `launch(memory)`, which has a kernel write the words there.
  template <class Launch>
  void take(const kernel_call& call, Launch launch) {
    if (waits_) {
      const result_lease lease(call.chosen_queue(), sizeof(words_));
      launch(lease.slot().written().get());
      lease.slot().read(call.queue(), words_.data(), sizeof(words_));
    } else {
      if (!room_)
        room_ = std::make_unique<temporary>(call.queue(), words_.size(), sizeof(words_[0]));
      launch(room_->memory().get());
    }
  }

  /// Whether the host has the words.
  bool is_known() const noexcept { return !room_; }
  std::uint64_t operator[](std::size_t word) const { return words_[word]; }

  /// Where they are otherwise.
  const buffer& memory() const { return room_->memory(); }

 private:
  command_queue queue_;
  bool is_chosen_ = false;
  buffer_state* target_ = nullptr;
  bool waits_ = true;
  std::array<std::uint64_t, 2> words_{};
  std::unique_ptr<temporary> room_;  ///< GCC takes a `std::optional` here for uninitialised.
};

}  // namespace upsweep::detail::skeleton
