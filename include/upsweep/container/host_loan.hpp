// Host memory while it is lent to a device. The copies of a mapped_view share one loan.
#pragma once

#include <cstdio>
#include <upsweep/core/system.hpp>
#include <upsweep/core/transfer.hpp>

namespace upsweep::detail {

class host_loan {
 public:
  /// `count` is at least one.
  host_loan(void* host, std::size_t count, std::size_t element_bytes, bool read_only,
            const command_queue& queue) {
    if (host == nullptr)
      fail<invalid_argument>("a view of $0 elements has a null pointer", {count});
    if (count > SIZE_MAX / element_bytes) fail_allocation(queue.get_device(), count, element_bytes);
    memory_ =
        buffer(queue.get_context(), count * element_bytes,
               buffer::use_host_ptr | (read_only ? buffer::read_only : buffer::read_write), host);
    memory_.state().home = queue.shared_state();
    memory_.state().is_const = read_only;
  }
  host_loan(const host_loan&) = delete;
  host_loan& operator=(const host_loan&) = delete;

  ~host_loan() {
    // At exit the queues have been finished, and some runtimes abort on a further command.
    if (!queue_registry::thread_is_exiting()) take_back();
    // Iterators that outlive the view then reach nothing.
    memory_.shared_state()->bytes_in_use = 0;
  }

  const buffer& memory() const noexcept { return memory_; }

  void map(cl_map_flags flags, queue_ref given) {
    buffer_state& state = memory_.state();
    if (state.is_mapped) unmap(given);
    const command_queue queue = choose_queue(given, &state);
    prepare_transfer(queue.state(), state);
    if (state.is_const) {
      queue.enqueue_marker().wait();  // mapping would have a GPU's runtime write to const memory
    } else {
      mapped_ = queue.enqueue_map_buffer(memory_, flags, 0, state.bytes);
    }
    may_have_changed_ = flags != CL_MAP_READ;
    set_mapped(true);
  }

  void unmap(queue_ref given) {
    buffer_state& state = memory_.state();
    // Mapping for reading brings a GPU's copy back, without sending it there again.
    if (!state.is_mapped) map(CL_MAP_READ, given);
    set_mapped(false);
    event unmapped;
    try {
      const command_queue queue = choose_queue(given, &state);
      if (!state.is_const) {
        unmapped = queue.enqueue_unmap_buffer(memory_, mapped_);
      } else if (may_have_changed_) {
        queue.enqueue_write_buffer(memory_, 0, state.bytes, memory_.get_host_ptr());
      }
    } catch (...) {
      set_mapped(true);  // the host's changes have yet to reach the device
      throw;
    }
    if (!state.is_const) unmapped.wait();
  }

  /// Leaves the results in the host's memory, and nothing running on it.
  void settle() { unmap({}); }

 private:
  /// The memory is about to be the host's, whatever fails. An earlier `map()` is the way to get an
  /// exception for that.
  UPSWEEP_COLD void take_back() noexcept {
    try {
      return settle();
    } catch (const std::exception& failure) {
      std::fprintf(stderr, "upsweep: a mapped_view's memory may lack its results: %s\n",
                   failure.what());
    }
    try {
      settle();
    } catch (const std::exception&) {
      if (const auto user = memory_.shared_state()->last_user.lock()) user->wait_until_idle();
    }
  }

  void set_mapped(bool mapped) {
    buffer_state& state = memory_.state();
    const std::lock_guard lock(context_mutex(state.owner));
    state.is_mapped = mapped;
    state.last_user_id = 0;  // sends the next use down the path that looks at `is_mapped`
  }

  buffer memory_;
  void* mapped_ = nullptr;
  bool may_have_changed_ = false;
};

}  // namespace upsweep::detail
