// Lets a host library supply the scratch memory of a context.
#pragma once

#include <forward_list>
#include <upsweep/core/buffer.hpp>

namespace upsweep {

/// Both members run on the thread of the algorithm's caller, before the algorithm returns. They
/// must not call algorithms themselves.
class scratch_allocator {
 public:
  virtual ~scratch_allocator() = default;

  /// A buffer of at least `bytes` that kernels and transfers can read and write, or null if memory
  /// is full. Commands that are already on `queue` may still use it.
  virtual cl_mem allocate(std::size_t bytes, cl_command_queue queue) = 0;

  /// Commands that are already on `queue` may still use `memory`. So it may be released, or used on
  /// that queue, at once; another queue must wait for them first.
  virtual void deallocate(cl_mem memory, std::size_t bytes, cl_command_queue queue) noexcept = 0;
};

namespace detail {

class scratch_allocators {
  using pointer = std::shared_ptr<scratch_allocator>;

 public:
  /// Null if `owner` takes its scratch from the pool.
  static pointer of(cl_context owner) {
    auto& all = immortal<scratch_allocators>();
    if (!all.has_any_) return nullptr;
    const std::lock_guard lock(all.mutex_);
    for (const entry& each : all.entries_) {
      if (each.owner == owner) return each.allocator;
    }
    return nullptr;
  }

  UPSWEEP_COLD static void set(const context& owner, pointer allocator) {
    auto& all = immortal<scratch_allocators>();
    const pointer old = of(owner);  // its destructor is the user's, so it runs outside the lock
    const std::lock_guard lock(all.mutex_);
    all.entries_.remove_if([&](const entry& each) { return each.owner == owner.get(); });
    if (allocator) all.entries_.push_front({owner, std::move(allocator)});
    all.has_any_ = !all.entries_.empty();
  }

 private:
  struct entry {
    context owner;
    pointer allocator;
  };

  std::mutex mutex_;
  std::forward_list<entry> entries_;
  std::atomic<bool> has_any_ = false;
};

/// A block of `lender`'s, which goes back with the buffer's last copy. `queue` must outlive that.
inline buffer borrow_scratch(std::shared_ptr<scratch_allocator> lender, const queue_state& queue,
                             std::size_t bytes) {
  struct loan {
    std::shared_ptr<scratch_allocator> lender;
    cl_command_queue queue;
    std::size_t bytes;
    cl_mem raw = nullptr;
    buffer wrapped{};

    ~loan() {
      wrapped = {};  // the lender gets its block back with the count of references that it had
      if (raw != nullptr) lender->deallocate(raw, bytes, queue);
    }
  };
  const std::shared_ptr<loan> lent(new loan{std::move(lender), queue.object, bytes});
  with_memory_retry([&] {
    lent->raw = lent->lender->allocate(bytes, queue.object);
    return lent->raw != nullptr ? CL_SUCCESS : CL_MEM_OBJECT_ALLOCATION_FAILURE;
  });
  if (lent->raw == nullptr) {
    fail<out_of_memory>(
        "the scratch_allocator has no block of $0 bytes. Free some memory, or work in smaller "
        "pieces.",
        {bytes});
  }
  lent->wrapped = buffer(lent->raw);
  buffer_state& memory = lent->wrapped.state();
  constexpr cl_mem_flags limits = buffer::read_only | buffer::write_only | buffer::host_read_only |
                                  buffer::host_write_only | buffer::host_no_access;
  const bool is_limited = (lent->wrapped.get_memory_flags() & limits) != 0;
  if (memory.owner != queue.owner.get() || memory.bytes < bytes || is_limited) {
    fail<invalid_argument>(
        "the scratch_allocator must return a read-write buffer of at least $0 bytes in the queue's "
        "context. This one has $1 bytes$2$3.",
        {bytes, memory.bytes, memory.owner != queue.owner.get() ? " in another context" : "",
         is_limited ? ", and flags that limit the kernels' or the host's access" : ""});
  }
  memory.bytes_in_use = bytes;
  return buffer(std::shared_ptr<buffer_state>(lent, &memory));
}

}  // namespace detail

/// Makes later calls in `owner` take all their scratch memory from `allocator`; with null, from the
/// pool again. The library holds both until then, or until `release(owner)`.
inline void set_scratch_allocator(const context& owner,
                                  std::shared_ptr<scratch_allocator> allocator) {
  if (owner.get() == nullptr)
    detail::fail<invalid_argument>("this context is empty: assign one before use");
  detail::scratch_allocators::set(owner, std::move(allocator));
}

}  // namespace upsweep
