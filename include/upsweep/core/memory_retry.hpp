// Gives memory back and tries again before a call fails for lack of it.
#pragma once

#include <upsweep/core/queue_state.hpp>

namespace upsweep::detail {

/// A runtime frees a buffer only once the commands that use it have ended.
UPSWEEP_COLD inline void recover_memory() {
  trim_pool();
  queue_registry::await_work();
}

/// Returns the error code of `attempt()`, or of a second one if the first found memory full.
template <class Attempt>
cl_int with_memory_retry(Attempt attempt) {
  const cl_int code = attempt();
  if (!means_full_memory(code) && code != CL_OUT_OF_RESOURCES) return code;
  recover_memory();
  return attempt();
}

}  // namespace upsweep::detail

/// As `UPSWEEP_CL`, for a command on a buffer: NVIDIA's driver allocates one only at its first use.
/// The arguments may be evaluated twice.
#define UPSWEEP_CL_ENQUEUE(function, ...) \
  ::upsweep::detail::check(               \
      ::upsweep::detail::with_memory_retry([&] { return function(__VA_ARGS__); }), #function)
