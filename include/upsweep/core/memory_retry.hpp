// Gives memory back and tries again before a call fails for lack of it.
#pragma once

#include <chrono>
#include <thread>
#include <upsweep/core/queue_state.hpp>

namespace upsweep::detail {

/// Whether a queue is waiting for this thread, which would then wait for that queue in vain.
UPSWEEP_COLD inline bool& thread_holds_up_queue() noexcept {
  thread_local bool holds_up = false;
  return holds_up;
}

/// A runtime frees a buffer only once the commands that use it have ended.
UPSWEEP_COLD inline void recover_memory() {
  trim_pool();
  if (!thread_holds_up_queue()) queue_registry::await_work();
}

inline bool may_lack_memory(cl_int code) {
  return means_full_memory(code) || code == CL_OUT_OF_RESOURCES;
}

/// Returns the error code of `attempt()`, or of a later one if the first found memory full.
template <class Attempt>
cl_int with_memory_retry(Attempt attempt) {
  cl_int code = attempt();
  if (!may_lack_memory(code)) return code;
  recover_memory();
  // A driver may free a buffer on a thread of its own, a little after its last command.
  for (int pause_ms = 1; may_lack_memory(code = attempt()) && pause_ms <= 64; pause_ms *= 4) {
    std::this_thread::sleep_for(std::chrono::milliseconds(pause_ms));
  }
  return code;
}

}  // namespace upsweep::detail

/// As `UPSWEEP_CL`, for a command on a buffer: NVIDIA's driver allocates one only at its first use.
/// The arguments may be evaluated twice.
#define UPSWEEP_CL_ENQUEUE(function, ...) \
  ::upsweep::detail::check(               \
      ::upsweep::detail::with_memory_retry([&] { return function(__VA_ARGS__); }), #function)
