// Picks the fastest way for a copy between a buffer and the host, and orders it with the queue.
#pragma once

#include <upsweep/core/future.hpp>
#include <upsweep/skeleton/map_launch.hpp>

namespace upsweep::detail {

inline std::size_t staging_threads(const workspace& work) {
  return std::min<std::size_t>(work.tuned.transfer_threads, std::thread::hardware_concurrency());
}

/// Whether threads would move `bytes` at `host` sooner than the runtime does.
UPSWEEP_COLD inline bool needs_staging(const command_queue& queue, const workspace& work,
                                       const char* host, std::uint64_t bytes) {
  return !work.tuned.serial && bytes >= large_copy_bytes && staging_threads(work) >= 2 &&
         !pinned_blocks::instance().holds(host, queue.state().owner);
}

/// The area through which `copy` should go, or null.
UPSWEEP_COLD inline std::shared_ptr<staging_area> staging_for(const command_queue& queue,
                                                              workspace& work,
                                                              const host_transfer& copy) {
  if (!needs_staging(queue, work, copy.host, copy.bytes)) return nullptr;
  const std::lock_guard lock(work.staging_mutex);
  if (!work.staging) {
    // Pinning the pieces takes about as long as the runtime does to move this much.
    constexpr std::uint64_t worth_pinning = 64 << 20;
    if ((work.unstaged_bytes += copy.bytes) < worth_pinning) return nullptr;
    work.staging = share<staging_area>(queue.state(), staging_threads(work));
  }
  return work.staging;
}

/// Whether a CPU's kernel should do `copy`. OpenCL bars kernels from one side of some buffers.
inline bool suits_kernel(const command_queue& queue, const host_transfer& copy) {
  return skeleton::copies_by_kernel(queue.state(), copy.bytes) &&
         (copy.memory.get_memory_flags() & (buffer::read_only | buffer::write_only)) == 0;
}

/// Only a mapping promises that the host's memory has what kernels wrote to `lent`.
UPSWEEP_COLD inline event bring_up_to_date(const command_queue& queue, const buffer& lent) {
  event mapped;
  void* const host = queue.enqueue_map_buffer_async(lent, CL_MAP_READ, 0, lent.size(), mapped);
  try {
    return queue.enqueue_unmap_buffer(lent, host, mapped);
  } catch (...) {
    discard_mapping(queue, lent, host);
    throw;
  }
}

/// The kernel works on the host's memory in place.
UPSWEEP_COLD inline event start_by_kernel(const command_queue& queue, const host_transfer& copy) {
  const buffer lent(
      queue.get_context(), copy.bytes,
      buffer::use_host_ptr | (copy.is_upload ? buffer::read_only : buffer::read_write), copy.host);
  const byte_address on_device{copy.memory.state(), copy.offset};
  const unwinding_guard guard(queue.state());
  if (copy.is_upload) {
    skeleton::copy_memory(queue.state(), {lent.state(), 0}, copy.bytes, on_device);
    return queue.enqueue_marker();
  }
  skeleton::copy_memory(queue.state(), on_device, copy.bytes, {lent.state(), 0});
  return bring_up_to_date(queue, lent);
}

/// Blocks until the host's memory is the caller's again.
UPSWEEP_COLD inline void run_host_copy(const command_queue& queue, const host_transfer& copy) {
  const std::shared_ptr<workspace> work = workspace::of(queue.state());
  if (const auto area = staging_for(queue, *work, copy)) {
    prepare_transfer(queue.state(), copy.memory.state());
    future<void>(queue.enqueue_marker(), queue).wait();
    area->move(copy);
  } else if (suits_kernel(queue, copy)) {
    future<void>(start_by_kernel(queue, copy), queue).wait();
  } else if (copy.is_upload) {
    write_bytes(queue.state(), {copy.memory.state(), copy.offset}, copy.bytes, copy.host);
  } else {
    read_bytes(queue.state(), {copy.memory.state(), copy.offset}, copy.bytes, copy.host);
  }
}

/// A copy that a thread of its own moves once it is `due`.
struct background_copy {
  helper_thread_pass pass;  // first, so that it goes last
  std::shared_ptr<staging_area> area;
  host_transfer copy;
  event due;
  user_event arrived;
  user_event gate;  ///< Holds the queue back. A runtime may drop what follows a failed event.

  void operator()() const noexcept {
    thread_holds_up_queue() = true;
    cl_int status = CL_COMPLETE;
    try {
      due.wait();
      area->move(copy);
    } catch (const opencl_error& failure) {
      status = failure.error_code();
    } catch (const std::exception&) {
      status = CL_OUT_OF_HOST_MEMORY;
    }
    end(status);
  }

  void end(cl_int status) const noexcept {
    insist([&] { return clSetUserEventStatus(arrived, status); });
    insist([&] { return clSetUserEventStatus(gate, CL_COMPLETE); });
  }

  /// False if the process has no thread to spare.
  UPSWEEP_COLD bool start(const command_queue& queue) const {
    try {
      queue.enqueue_barrier(gate);
      const std::lock_guard lock(queue.state().mutex);
      queue.state().watch({arrived, nullptr});
      std::thread(*this).detach();
      return true;
    } catch (const std::system_error&) {
      end(CL_COMPLETE);
      return false;
    } catch (...) {
      end(CL_COMPLETE);
      throw;
    }
  }
};

/// Returns at once. Later commands on the queue wait for the copy.
inline event start_host_copy(const command_queue& queue, const host_transfer& copy) {
  constexpr int most_waiting = 32;
  const std::shared_ptr<workspace> work = workspace::of(queue.state());
  prepare_transfer(queue.state(), copy.memory.state());
  // A profiled queue's event must be that of the transfer itself.
  const bool is_timed = (queue.get_properties() & command_queue::enable_profiling) != 0;
  if (!is_timed && suits_kernel(queue, copy)) return start_by_kernel(queue, copy);
  if (!is_timed && work->traits.queues_are_independent() &&
      helper_thread_pass::count() < most_waiting) {
    if (auto area = staging_for(queue, *work, copy)) {
      const context owner = queue.get_context();
      host_transfer own = copy;  // so that scratch memory goes back on the caller's thread
      own.memory = buffer(copy.memory.state().object.get());
      const background_copy staged{
          {}, std::move(area), own, queue.enqueue_marker(), user_event(owner), user_event(owner)};
      if (staged.start(queue)) return staged.arrived;
    }
  }
  event done = copy.start(queue);
  const unwinding_guard guard(queue.state());
  prepare_transfer(queue.state(), copy.memory.state());  // for an out-of-order queue
  return done;
}

}  // namespace upsweep::detail
