// The machine's devices, and the default device, context and queue.
#pragma once

#include <atomic>
#include <mutex>
#include <string>
#include <upsweep/core/command_queue.hpp>
#include <upsweep/core/device_choice.hpp>
#include <upsweep/core/settings.hpp>
#include <vector>

namespace upsweep {
namespace detail {
/// Null until the default queue has been asked for.
struct default_queue_state : std::atomic<queue_state*> {};
struct context_queue_mutex : std::mutex {};
}  // namespace detail

class system {
 public:
  static std::vector<platform> platforms() { return detail::all_platforms(); }
  static std::size_t platform_count() { return platforms().size(); }
  static std::vector<device> devices() { return detail::all_devices(); }
  static std::size_t device_count() { return devices().size(); }

  /// The device that `name` selects, in the forms that `UPSWEEP_DEVICE` takes.
  static device find_device(const std::string& name) { return detail::choose_device(name); }

  /// The device that `UPSWEEP_DEVICE` selects; without it, the strongest GPU, or else a CPU.
  static device default_device() { return detail::immortal<chosen_device>().target; }

  static context default_context() { return default_queue().get_context(); }

  static command_queue& default_queue() { return detail::immortal<chosen_queue>().queue; }

  /// Waits for all work on the default queue.
  static void finish() { default_queue().finish(); }

 private:
  struct chosen_device {
    const device target = find_device(detail::setting("UPSWEEP_DEVICE"));
  };

  struct chosen_queue {
    UPSWEEP_COLD chosen_queue() : queue(context(default_device()), default_device()) {
      detail::immortal<detail::default_queue_state>().store(&queue.state());
    }
    command_queue queue;
  };
};

namespace detail {

/// The queue for containers and buffers that name a context but no queue.
inline command_queue queue_for(const context& owner) {
  if (queue_state* standard = immortal<default_queue_state>();
      standard != nullptr && standard->owner == owner.get()) {
    return system::default_queue();
  }
  auto& registry = queue_registry::instance();
  const std::lock_guard<std::mutex> one_at_a_time(immortal<context_queue_mutex>());
  if (auto known = registry.find([&](const queue_state& queue) {
        return queue.serves_context && queue.owner == owner.get();
      })) {
    return command_queue(std::move(known));
  }
  command_queue queue(owner, owner.get_device());
  queue.state().serves_context = true;
  registry.add(queue.state());
  return queue;
}

/// The queue that a call runs on: the given one, else that of `memory`, else the default one.
inline command_queue choose_queue(queue_ref given, const buffer_state* memory) {
  if (given.state() != nullptr) return command_queue(given.state()->shared_from_this());
  if (memory == nullptr) return system::default_queue();
  return memory->home ? command_queue(memory->home) : queue_for(context(memory->owner));
}

}  // namespace detail
}  // namespace upsweep
