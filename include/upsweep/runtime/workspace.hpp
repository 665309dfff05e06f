// What the library keeps for a queue so that a warm call builds and allocates nothing.
#pragma once

#include <array>
#include <forward_list>
#include <upsweep/runtime/board.hpp>
#include <upsweep/runtime/loop_watch.hpp>
#include <upsweep/runtime/program_cache.hpp>
#include <upsweep/runtime/result_slot.hpp>
#include <upsweep/runtime/staging_area.hpp>
#include <upsweep/tuning/stored_tuning.hpp>

namespace upsweep {
namespace detail {

/// A skeleton's policy, fitted to a device and to the types of one kernel.
struct tile_shape {
  std::size_t group_size = 1;
  std::size_t chunk = 1;  ///< Consecutive elements that a work-item moves at once.
  std::size_t rows = 1;   ///< Chunks that a work-item takes of a tile.

  std::size_t elements() const noexcept { return group_size * chunk * rows; }
};

struct kernel_key {
  const void* types;      ///< The address of a variable that stands for the call's C++ types.
  std::uint64_t variant;  ///< From `arguments`.
  std::uint64_t stage;    ///< Which of the call's kernels it is.

  bool operator==(const kernel_key&) const = default;
};

struct compiled_kernel {
  kernel_key key;
  kernel object;
  tile_shape shape;
};

struct workspace {
  UPSWEEP_COLD workspace(const queue_state& queue, const tuning* chosen)
      : traits(queue.target),
        tuned(chosen != nullptr ? *chosen : default_tuning(traits).values),
        programs(program_cache::of(queue.owner)) {}

  static std::shared_ptr<workspace> of(queue_state& queue) {
    const std::lock_guard lock(queue.mutex);
    if (!queue.work) queue.work = detail::share<workspace>(queue, nullptr);
    return queue.work;
  }

  /// The old workspace goes outside the lock, since its scratch waits for the queue.
  static void replace(queue_state& queue, std::shared_ptr<workspace> fresh) {
    const std::lock_guard lock(queue.mutex);
    queue.work.swap(fresh);
  }

  std::forward_list<compiled_kernel>& kernels_near(const kernel_key& key) {
    return kernels[(reinterpret_cast<std::uintptr_t>(key.types) + key.variant) % kernels.size()];
  }

  const device_traits traits;
  const tuning tuned;
  const std::shared_ptr<program_cache> programs;

  // Guarded by the context's mutex.
  std::array<std::forward_list<compiled_kernel>, 61> kernels;
  board scratch;
  board histogram_totals;  ///< All zeros between calls.
  loop_watch loops;

  std::mutex result_mutex;  ///< Held from a result's launch until it has been read.
  std::shared_ptr<result_slot> result;

  std::mutex staging_mutex;
  std::shared_ptr<staging_area> staging;
  std::shared_ptr<staging_area> stream_staging;  ///< Null while a stream has it.
  std::uint64_t unstaged_bytes = 0;              ///< Of the large copies before `staging` was made.
};

}  // namespace detail

/// Makes later calls on `queue` use `values`. Any policy gives right results on any device, but
/// `single_pass` can hang one for which `default_tuning` does not choose it.
inline void set_tuning(const command_queue& queue, const tuning& values) {
  detail::queue_registry::instance().add(queue.state());
  detail::workspace::replace(queue.state(),
                             detail::share<detail::workspace>(queue.state(), &values));
}

/// The tuning that calls on `queue` use.
inline tuning get_tuning(const command_queue& queue) {
  return detail::workspace::of(queue.state())->tuned;
}

/// Finishes the work in `owner`, then drops the programs, pooled memory, scratch allocator and
/// references that the library keeps for it. Containers stay valid, and the context may be used
/// again.
inline void release(const context& owner) {
  const auto queues = detail::queue_registry::instance().remove(owner);
  for (const auto& queue : queues) detail::workspace::replace(*queue, nullptr);
  detail::scratch_allocators::set(owner, nullptr);
  detail::binary_saver::instance().finish();
  detail::program_cache::forget(owner);
  for (const auto& queue : queues) queue->finish();  // reports a failure, now that all is dropped
}

}  // namespace upsweep
