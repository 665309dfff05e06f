// Picks the fastest way for a copy between a buffer and the host, and orders it with the queue.
#pragma once

#include <upsweep/core/transfer.hpp>
#include <upsweep/runtime/workspace.hpp>

namespace upsweep::detail {

/// The threads that are worth starting for `copy`. With fewer than two, the runtime does it.
inline std::size_t threads_for(const workspace& work, const host_transfer& copy) {
  constexpr std::size_t least_bytes = 8 << 20;
  if (copy.bytes < least_bytes) return 0;
  return std::min<std::size_t>({work.tuned.transfer_threads, std::thread::hardware_concurrency(),
                                copy.bytes / (2 * staging_area::chunk_bytes)});
}

/// The area through which `copy` should go, or null.
inline std::shared_ptr<staging_area> staging_for(const command_queue& queue, workspace& work,
                                                 const host_transfer& copy) {
  if (work.tuned.serial || threads_for(work, copy) < 2 ||
      pinned_blocks::instance().holds(copy.host, queue.state().owner)) {
    return nullptr;
  }
  const std::lock_guard lock(work.staging_mutex);
  if (!work.staging) {
    // Pinning the chunks takes about as long as the runtime does to move this much.
    constexpr std::uint64_t worth_pinning = 64 << 20;
    if ((work.unstaged_bytes += copy.bytes) < worth_pinning) return nullptr;
    work.staging = share<staging_area>(
        queue.state(),
        std::min<std::size_t>(work.tuned.transfer_threads, std::thread::hardware_concurrency()));
  }
  return work.staging;
}

/// A CPU's buffer is host memory, so each thread copies a part straight there.
inline void copy_through_mapping(const command_queue& queue, const host_transfer& copy,
                                 std::size_t threads) {
  auto* const mapped = static_cast<char*>(queue.enqueue_map_buffer(
      copy.memory, copy.is_upload ? CL_MAP_WRITE : CL_MAP_READ, copy.offset, copy.bytes));
  const auto unmap = [&](void* address) {
    queue.enqueue_unmap_buffer(copy.memory, address).wait();
  };
  char* const to = copy.is_upload ? mapped : copy.host;
  const char* const from = copy.is_upload ? copy.host : mapped;
  // A mapped_view's memory may be the host's side too.
  const bool overlaps =
      std::less<>{}(to, from + copy.bytes) && std::less<>{}(from, to + copy.bytes);
  const std::size_t parts = overlaps ? 1 : threads;
  try {
    run_on_threads(parts, [&](std::size_t part) {
      const std::size_t start = copy.bytes * part / parts;
      std::memmove(to + start, from + start, copy.bytes * (part + 1) / parts - start);
    });
  } catch (...) {
    unmap(mapped);
    throw;
  }
  unmap(mapped);
}

/// Blocks until the host's memory is the caller's again.
inline void run_host_copy(const command_queue& queue, const host_transfer& copy) {
  const std::shared_ptr<workspace> work = workspace::of(queue.state());
  const std::size_t threads = threads_for(*work, copy);
  if (const auto area = staging_for(queue, *work, copy)) {
    prepare_transfer(queue.state(), copy.memory.state());
    queue.enqueue_marker().wait();
    queue.state().check_first_launches();
    area->move(copy, threads);
  } else if (threads > 1 && work->tuned.serial && work->traits.is_native_cpu) {
    prepare_transfer(queue.state(), copy.memory.state());
    copy_through_mapping(queue, copy, threads);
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
  std::size_t threads;
  event due;
  user_event arrived;

  void operator()() const noexcept {
    cl_int status = CL_COMPLETE;
    try {
      due.wait();
      area->move(copy, threads);
    } catch (const opencl_error& failure) {
      status = failure.error_code();
    } catch (const std::exception&) {
      status = CL_OUT_OF_HOST_MEMORY;
    }
    clSetUserEventStatus(arrived, status);
  }
};

/// Returns at once. Later commands on the queue wait for the copy.
inline event start_host_copy(const command_queue& queue, const host_transfer& copy) {
  constexpr int most_waiting = 32;
  const std::shared_ptr<workspace> work = workspace::of(queue.state());
  prepare_transfer(queue.state(), copy.memory.state());
  // A profiled queue's event must be that of the transfer itself.
  if (threads_for(*work, copy) > 1 && work->traits.queues_are_independent() &&
      helper_thread_pass::count < most_waiting &&
      (queue.get_properties() & command_queue::enable_profiling) == 0) {
    if (auto area = staging_for(queue, *work, copy)) {
      const user_event arrived(queue.get_context());
      std::thread(
          background_copy{
              {}, std::move(area), copy, threads_for(*work, copy), queue.enqueue_marker(), arrived})
          .detach();
      return queue.enqueue_barrier(arrived);
    }
  }
  event done = copy.start(queue);
  prepare_transfer(queue.state(), copy.memory.state());  // for an out-of-order queue
  return done;
}

}  // namespace upsweep::detail
