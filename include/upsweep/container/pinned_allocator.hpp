// An allocator of host memory that moves to and from a device at the bus's full speed.
#pragma once

#include <upsweep/core/system.hpp>
#include <upsweep/runtime/pinned_memory.hpp>

namespace upsweep {

/// For `std::vector` and its kin. Pinning is slow, so reserve the memory once and keep it.
///
///     std::vector<float, pinned_allocator<float>> host(x.size());
///     auto done = copy_async(x, host.begin());
template <class T>
class pinned_allocator {
  static_assert(alignof(T) <= 128, "upsweep: OpenCL aligns memory to 128 bytes");

 public:
  using value_type = T;
  // Any of them can free what another allocated.
  using is_always_equal = std::true_type;

  /// For the default queue's context.
  pinned_allocator() = default;
  explicit pinned_allocator(command_queue queue) noexcept : queue_(std::move(queue)) {}
  template <class Other>
  pinned_allocator(const pinned_allocator<Other>& other) noexcept : queue_(other.queue_) {}

  T* allocate(std::size_t count) const {
    const command_queue& queue = queue_.get() != nullptr ? queue_ : system::default_queue();
    if (count > SIZE_MAX / sizeof(T)) detail::fail_allocation(queue.get_device(), count, sizeof(T));
    return static_cast<T*>(detail::pinned_blocks::instance().allocate(
        queue, std::max<std::size_t>(count, 1) * sizeof(T)));
  }

  void deallocate(T* memory, std::size_t /*count*/) const noexcept {
    detail::pinned_blocks::instance().free(memory);
  }

  template <class Other>
  bool operator==(const pinned_allocator<Other>& /*other*/) const noexcept {
    return true;
  }

 private:
  template <class>
  friend class pinned_allocator;

  command_queue queue_;
};

}  // namespace upsweep
