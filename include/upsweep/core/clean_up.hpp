// OpenCL calls that must take effect even when one of them fails.
#pragma once

#include <upsweep/core/error.hpp>

namespace upsweep::detail {

/// For a call whose failure nobody could act on. Returns the code of its last attempt.
template <class Attempt>
cl_int insist(Attempt attempt) noexcept {
  cl_int code = attempt();
  for (int retries = 0; code != CL_SUCCESS && retries < 2; ++retries) code = attempt();
  return code;
}

/// Returns the code of `wait()`. A wait that fails may not have waited, and the exception would
/// then free host memory under a running command. So it is made again.
template <class Wait>
cl_int wait_out(Wait wait) noexcept {
  const cl_int code = wait();
  if (code != CL_SUCCESS) {
    ++driver_failures();
    insist(wait);
  }
  return code;
}

/// Ends a mapping, and waits.
UPSWEEP_COLD inline void discard_mapping(cl_command_queue queue, cl_mem memory,
                                         void* host) noexcept {
  const auto finish = [&] { return clFinish(queue); };
  wait_out(finish);  // the queue may be out of order
  insist([&] { return clEnqueueUnmapMemObject(queue, memory, host, 0, nullptr, nullptr); });
  wait_out(finish);
}

}  // namespace upsweep::detail
