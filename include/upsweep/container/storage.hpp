// The memory under a container, and the queue that it belongs to. It knows only its elements' size,
// so all containers share this code.
#pragma once

#include <algorithm>
#include <upsweep/core/system.hpp>
#include <upsweep/skeleton/map_launch.hpp>

namespace upsweep::detail {

class storage {
 public:
  /// An empty `queue` stands for the default one, which is not made until it is needed.
  explicit storage(std::size_t element_bytes, command_queue queue = {}) noexcept
      : element_bytes_(element_bytes), queue_(std::move(queue)) {}

  storage(const storage& other) : storage(other.element_bytes_, other.queue_) {
    if (other.size() == 0) return;
    memory_ = allocate(other.size(), other.size());
    skeleton::copy_memory(queue().state(), other.at(0), size() * element_bytes_, at(0));
  }
  storage(storage&& other) noexcept
      : element_bytes_(other.element_bytes_),
        queue_(other.queue_),  // NOLINT(performance-move-constructor-init): `other` keeps its queue
        memory_(std::move(other.memory_)) {}
  storage& operator=(storage other) noexcept {
    std::swap(queue_, other.queue_);
    std::swap(memory_, other.memory_);
    return *this;
  }
  ~storage() = default;

  const command_queue& queue() const {
    return queue_.get() != nullptr ? queue_ : system::default_queue();
  }
  const buffer& memory() const noexcept { return memory_; }

  std::size_t size() const noexcept {
    return memory_.shared_state() ? memory_.shared_state()->bytes_in_use / element_bytes_ : 0;
  }
  std::size_t capacity() const noexcept { return memory_.size() / element_bytes_; }
  std::size_t max_size() const {
    return workspace::of(queue().state())->traits.largest_allocation / element_bytes_;
  }

  /// A storage on the same queue, with `count` elements of no particular value.
  storage sibling(std::size_t count) const {
    storage made(element_bytes_, queue_);
    if (count != 0) made.memory_ = allocate(count, count);
    return made;
  }

  /// A storage on the same queue, with a copy of one element. It waits for no earlier work.
  storage holding(const void* element) const {
    buffer made(queue().get_context(), element_bytes_, buffer::read_write | buffer::copy_host_ptr,
                const_cast<void*>(element));
    made.state().home = queue().shared_state();
    return alias(std::move(made));
  }

  /// A storage on the same queue, over `memory` itself.
  storage alias(buffer memory) const {
    storage made(element_bytes_, queue_);
    made.memory_ = std::move(memory);
    return made;
  }

  /// Moves the elements to memory of exactly this capacity, which is at least the size.
  void reallocate(std::size_t capacity) {
    buffer fresh = capacity != 0 ? allocate(size(), capacity) : buffer();
    move_elements(memory_, 0, size(), fresh, 0);
    memory_ = std::move(fresh);
  }

  /// Replaces `removed` elements at `position` by `added` elements: the first of `source`, or of no
  /// particular value without one. Only its last command changes the storage, so a failure before
  /// that changes nothing.
  void splice(std::size_t position, std::size_t removed, std::size_t added,
              const buffer& source = {}) {
    const std::size_t given = source.size() != 0 ? added : 0;
    if (removed == added) return move_elements(source, 0, given, memory_, position);
    const std::size_t kept = size() - removed;
    const std::size_t tail = kept - position;
    if (added > capacity() - kept) {
      const std::size_t limit = max_size();
      if (added > limit - kept)
        fail_allocation(queue().get_device(), std::max(added, kept + added), element_bytes_);
      buffer grown =
          allocate(kept + added, std::clamp(capacity() + capacity() / 2, kept + added, limit));
      move_elements(memory_, 0, position, grown, 0);
      move_elements(source, 0, given, grown, position);
      move_elements(memory_, position + removed, tail, grown, position + added);
      memory_ = std::move(grown);
      return;
    }
    if (tail != 0) {
      // OpenCL cannot copy between overlapping ranges.
      const buffer held = allocate_scratch(queue().state(), given + tail, element_bytes_);
      move_elements(source, 0, given, held, 0);
      move_elements(memory_, position + removed, tail, held, given);
      move_elements(held, 0, given + tail, memory_, position + added - given);
    } else {
      move_elements(source, 0, given, memory_, position);
    }
    memory_.state().bytes_in_use = (kept + added) * element_bytes_;
  }

  void zero(std::size_t position, std::size_t count) {
    if (count != 0) zero_bytes(queue().state(), at(position), count * element_bytes_);
  }

 private:
  byte_address at(std::size_t position) const {
    return {memory_.state(), position * element_bytes_};
  }

  buffer allocate(std::size_t count, std::size_t capacity) const {
    buffer made = allocate_elements(queue().state(), capacity, element_bytes_);
    made.state().bytes_in_use = count * element_bytes_;
    made.state().home = queue().shared_state();
    return made;
  }

  void move_elements(const buffer& from, std::size_t first, std::size_t count, const buffer& to,
                     std::size_t position) const {
    if (count == 0) return;
    skeleton::copy_memory(queue().state(), {from.state(), first * element_bytes_},
                          count * element_bytes_, {to.state(), position * element_bytes_});
  }

  std::size_t element_bytes_;
  command_queue queue_;
  buffer memory_;
};

}  // namespace upsweep::detail
