// What the library keeps for a queue so that a warm call builds and allocates nothing.
#pragma once

#include <map>
#include <optional>
#include <upsweep/runtime/board.hpp>
#include <upsweep/runtime/program_cache.hpp>
#include <upsweep/runtime/result_slot.hpp>
#include <upsweep/tuning/tuning.hpp>

namespace upsweep {
namespace detail {

/// A skeleton's policy, fitted to a device and to the types of one kernel.
struct tile_shape {
  std::size_t group_size = 1;
  std::size_t chunk = 1;  ///< Consecutive elements that a work-item moves at once.
  std::size_t rows = 1;   ///< Chunks that a work-item takes of a tile.

  std::size_t elements() const noexcept { return group_size * chunk * rows; }
};

struct compiled_kernel {
  kernel object;
  tile_shape shape;
};

/// The address of a variable that stands for the C++ types of a call, and `arguments::variant`.
using kernel_key = std::pair<std::uintptr_t, std::uint64_t>;

struct workspace {
  UPSWEEP_COLD workspace(const queue_state& queue, const std::optional<tuning>& chosen)
      : traits(queue.target),
        tuned(chosen ? *chosen : default_tuning(traits)),
        programs(program_cache::of(queue.owner)) {}

  static std::shared_ptr<workspace> of(queue_state& queue) {
    const std::lock_guard lock(queue.mutex);
    if (!queue.work) queue.work = std::make_shared<workspace>(queue, std::nullopt);
    return queue.work;
  }

  /// The old workspace goes outside the lock, since its scratch waits for the queue.
  static void replace(queue_state& queue, std::shared_ptr<workspace> fresh) {
    const std::lock_guard lock(queue.mutex);
    queue.work.swap(fresh);
  }

  const device_traits traits;
  const tuning tuned;
  const std::shared_ptr<program_cache> programs;

  // Guarded by the context's mutex.
  std::map<kernel_key, compiled_kernel> kernels;
  board scratch;

  std::mutex result_mutex;  ///< Held from a result's launch until it has been read.
  std::optional<result_slot> result;
};

}  // namespace detail

/// Makes later calls on `queue` use `values`. Any policy gives right results on any device, but
/// `single_pass` can hang one for which `default_tuning` does not choose it.
inline void set_tuning(const command_queue& queue, const tuning& values) {
  detail::queue_registry::instance().add(queue.state());
  detail::workspace::replace(queue.state(),
                             std::make_shared<detail::workspace>(queue.state(), values));
}

inline tuning get_tuning(const command_queue& queue) {
  return detail::workspace::of(queue.state())->tuned;
}

/// Finishes the work in `owner`, then drops the programs, scratch memory and references that the
/// library keeps for it. Containers stay valid, and the context may be used again.
inline void release(const context& owner) {
  for (const auto& queue : detail::queue_registry::instance().remove(owner)) {
    queue->finish();
    detail::workspace::replace(*queue, nullptr);
  }
  detail::binary_saver::instance().finish();
  detail::program_cache::forget(owner);
}

}  // namespace upsweep
