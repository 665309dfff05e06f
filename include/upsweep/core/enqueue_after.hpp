// Puts events around any calls.
#pragma once

#include <type_traits>
#include <upsweep/core/future.hpp>

namespace upsweep {

/// Calls `work()` now, and holds back what it enqueues on `queue` until the events in `after` have
/// completed. The future has `work`'s result, and an event that follows those commands.
///
///     future<void> sorted = enqueue_after(uploaded, queue, [&] { sort(x, queue); });
template <std::invocable Work>
auto enqueue_after(const wait_list& after, const command_queue& queue, Work&& work) {
  using result = std::remove_cvref_t<std::invoke_result_t<Work>>;
  const auto end = [&] {
    event done = queue.enqueue_marker();
    queue.flush();  // or another queue might wait for it forever
    return done;
  };
  if (!after.empty()) queue.enqueue_barrier(after);
  if constexpr (std::is_void_v<result>) {
    std::forward<Work>(work)();
    return future<void>(end(), queue);
  } else {
    result value = std::forward<Work>(work)();
    return future<result>(std::move(value), end(), queue);
  }
}

}  // namespace upsweep
