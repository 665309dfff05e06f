// Host memory that a device's copy engine reaches directly.
#pragma once

#include <map>
#include <upsweep/core/command_queue.hpp>

namespace upsweep::detail {

/// A buffer in host memory, mapped for as long as this lives.
class pinned_memory {
 public:
  UPSWEEP_COLD pinned_memory(const command_queue& queue, buffer memory)
      : queue_(queue), memory_(std::move(memory)), host_(map(queue_, memory_)) {}
  pinned_memory(const command_queue& queue, std::size_t bytes)
      : pinned_memory(queue, buffer(queue.get_context(), bytes,
                                    buffer::read_write | buffer::alloc_host_ptr)) {}
  pinned_memory(const pinned_memory&) = delete;
  pinned_memory& operator=(const pinned_memory&) = delete;

  ~pinned_memory() {
    if (queue_registry::thread_is_exiting()) return;  // some runtimes abort on a further command
    discard_mapping(queue_, memory_, host_);
  }

  const buffer& memory() const noexcept { return memory_; }
  char* host() const noexcept { return host_; }

 private:
  static char* map(cl_command_queue queue, const buffer& memory) {
    void* host = nullptr;
    const cl_int code = with_memory_retry([&] {
      cl_int result = CL_SUCCESS;
      host = clEnqueueMapBuffer(queue, memory, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                memory.size(), 0, nullptr, nullptr, &result);
      return result;
    });
    check(code, "clEnqueueMapBuffer");
    return static_cast<char*>(host);
  }

  // Not retained: the queue must outlive this, and its count tells when it has been abandoned.
  cl_command_queue queue_;
  buffer memory_;
  char* host_;
};

/// What `pinned_allocator`s have handed out.
class pinned_blocks {
 public:
  static pinned_blocks& instance() { return immortal<pinned_blocks>(); }

  void* allocate(const command_queue& queue, std::size_t bytes) {
    auto added = std::make_unique<block>(queue, bytes);
    char* const start = added->pinned.host();
    const std::lock_guard lock(mutex_);
    blocks_.emplace(start, std::move(added));
    return start;
  }

  void free(void* start) noexcept {
    std::unique_lock lock(mutex_);
    const auto removed = blocks_.extract(static_cast<char*>(start));
    lock.unlock();  // unpinning is slow
  }

  bool holds(const char* address, cl_context owner) {
    const std::lock_guard lock(mutex_);
    const auto found = blocks_.lower_bound(address);
    if (found == blocks_.end()) return false;
    const buffer_state& memory = found->second->pinned.memory().state();
    return memory.owner == owner && std::less<>{}(address, found->first + memory.bytes);
  }

 private:
  struct block {
    block(const command_queue& served, std::size_t bytes)
        : queue(served.get_context(), served.get_device()), pinned(queue, bytes) {}

    command_queue queue;  ///< Its own, so that mapping waits for no other work.
    pinned_memory pinned;
  };

  std::mutex mutex_;
  std::map<const char*, std::unique_ptr<block>, std::greater<>> blocks_;
};

}  // namespace upsweep::detail
