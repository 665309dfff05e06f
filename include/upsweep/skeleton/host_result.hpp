// Returns to the host what a skeleton writes to one element on the device.
#pragma once

#include <upsweep/iterator/buffer_iterator.hpp>
#include <upsweep/runtime/kernel_call.hpp>

namespace upsweep::detail::skeleton {

/// The queue for a call on `n` elements of `in` and of any outputs, which are checked.
template <class In, class... Out>
command_queue queue_of(const In& in, std::uint64_t n, queue_ref given, const Out&... out) {
  arguments bound;
  bound.range(in, n, access::read);
  (bound.range(out, n, access::write), ...);
  return choose_queue(given, bound);
}

/// The sole use of a queue's result slot.
class result_lease {
 public:
  result_lease(const command_queue& queue, std::size_t bytes)
      : work_(workspace::of(queue.state())), lock_(work_->result_mutex) {
    if (!work_->result || work_->result->written().size() < bytes) {
      work_->result =
          share<result_slot>(queue, std::max<std::size_t>(bytes, 256), work_->tuned.vendor_code);
    }
  }

  const result_slot& slot() const noexcept { return *work_->result; }

 private:
  std::shared_ptr<workspace> work_;
  std::lock_guard<std::mutex> lock_;
};

/// Calls `write(out)`, which enqueues the writing of a `T` to `*out`, and waits for that value.
template <class T, class Write>
T host_result(const command_queue& queue, Write write) {
  const result_lease lease(queue, sizeof(T));
  write(buffer_iterator<T>(lease.slot().written(), 0));
  T value;
  lease.slot().read(queue.state(), &value, sizeof(T));
  return value;
}

}  // namespace upsweep::detail::skeleton
