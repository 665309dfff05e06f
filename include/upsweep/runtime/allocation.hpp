// Allocates the device memory of containers and temporaries.
#pragma once

#include <upsweep/core/buffer.hpp>
#include <upsweep/runtime/workspace.hpp>

namespace upsweep::detail {

inline std::size_t checked_bytes(const queue_state& queue, const device_traits& traits,
                                 std::size_t count, std::size_t element_bytes) {
  if (count > traits.largest_allocation / element_bytes) {
    fail_allocation(queue.target, count, element_bytes);
  }
  return count * element_bytes;
}

UPSWEEP_COLD inline handle<cl_mem> allocate_block(const context& owner, const device_traits& traits,
                                                  std::size_t bytes) {
  // On a CPU, the first touch of ordinary pages costs several times what a kernel does.
  if (traits.is_native_cpu && bytes >= 2 * os::huge_page_bytes) {
    if (std::unique_ptr<void, void (*)(void*)> pages{os::allocate_huge_pages(bytes), std::free}) {
      handle<cl_mem> memory =
          allocate(owner, bytes, buffer::read_write | buffer::use_host_ptr, pages.get());
      UPSWEEP_CL(
          clSetMemObjectDestructorCallback, memory,
          [](cl_mem /*freed*/, void* host) { std::free(host); }, pages.get());
      static_cast<void>(pages.release());
      return memory;
    }
  }
  return allocate(owner, bytes, buffer::read_write, nullptr);
}

/// A buffer of `bytes` in a block with at most `slack` more, which then goes back to the pool.
inline buffer allocate_pooled(queue_state& queue, const device_traits& traits, std::size_t bytes,
                              std::size_t slack, block_use use) {
  memory_pool::block found = memory_pool::instance().take(
      queue.as_pool_user(), bytes, bytes + std::min(slack, SIZE_MAX - bytes));
  const bool may_be_busy = found.last.queue == queue.object.get();
  if (found.memory == nullptr) found = {allocate_block(queue.owner, traits, bytes), bytes, {}};
  auto made = share<buffer_state>(std::move(found), queue.owner.get(), bytes, use);
  // Kernels get scratch memory as a raw handle, so nothing else would note its queue.
  if (may_be_busy || use == block_use::scratch) made->set_last_user(queue);
  return buffer(std::move(made));
}

/// A container's room for `count` elements, which must be at least one.
inline buffer allocate_elements(queue_state& queue, std::size_t count, std::size_t element_bytes) {
  const std::shared_ptr<workspace> work = workspace::of(queue);
  const std::size_t bytes = checked_bytes(queue, work->traits, count, element_bytes);
  const std::size_t a_quarter = bytes / 1024 * 256;  // so a small container's block is exact
  return allocate_pooled(queue, work->traits, bytes, a_quarter, block_use::container);
}

/// Room for `count` elements, at least one, for one call on `queue`. It has no particular contents.
inline buffer allocate_scratch(queue_state& queue, std::size_t count, std::size_t element_bytes) {
  const std::shared_ptr<workspace> work = workspace::of(queue);
  const std::size_t bytes = checked_bytes(queue, work->traits, count, element_bytes);
  if (auto lender = scratch_allocators::of(queue.owner)) {
    return borrow_scratch(std::move(lender), queue, bytes);
  }
  return allocate_pooled(queue, work->traits, bytes, std::max<std::size_t>(bytes, 4096),
                         block_use::scratch);
}

/// Scratch memory that lasts as long as its scope.
class temporary {
 public:
  temporary(queue_state& queue, std::size_t count, std::size_t element_bytes)
      : memory_(allocate_scratch(queue, count, element_bytes)) {}

  const buffer& memory() const noexcept { return memory_; }

 private:
  buffer memory_;
};

}  // namespace upsweep::detail
