// The exceptions that the library throws.
#pragma once

#include <atomic>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <upsweep/core/error_name.hpp>
#include <upsweep/core/process_wide.hpp>
#include <upsweep/core/text.hpp>

namespace upsweep {

/// The base of every exception. `what()` names the cause and, where there is one, the remedy.
class UPSWEEP_VISIBLE error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// An OpenCL call failed.
class UPSWEEP_VISIBLE opencl_error : public error {
 public:
  opencl_error(cl_int code, const std::string& message) : error(message), code_(code) {}
  explicit opencl_error(cl_int code) : opencl_error(code, to_string(code)) {}

  static std::string to_string(cl_int code) { return detail::error_name(code); }

  cl_int error_code() const noexcept { return code_; }
  std::string error_string() const { return to_string(code_); }

 private:
  cl_int code_;
};

/// The device's compiler rejected a program.
class UPSWEEP_VISIBLE build_error : public opencl_error {
 public:
  build_error(cl_int code, const std::string& message, const std::string& log)
      : opencl_error(code, message), log_(log) {}

  std::string build_log() const { return log_.what(); }

 private:
  std::runtime_error log_;  // a string whose copy cannot throw
};

/// Boost.Compute's name for it.
using program_build_failure = build_error;

/// No device matches what was asked for.
class UPSWEEP_VISIBLE no_device_found : public error {
 public:
  using error::error;
};

/// The device cannot hold what was asked for.
class UPSWEEP_VISIBLE out_of_memory : public error {
 public:
  using error::error;
};

/// The device lacks a feature that the call needs.
class UPSWEEP_VISIBLE unsupported : public error {
 public:
  using error::error;
};

/// A range, position or setting is not valid. Nothing has been written.
class UPSWEEP_VISIBLE invalid_argument : public error {
 public:
  using error::error;
};

/// A position was past a container's end.
class UPSWEEP_VISIBLE out_of_range : public invalid_argument {
 public:
  using invalid_argument::invalid_argument;
};

namespace detail {

template <class Error>
[[noreturn]] UPSWEEP_COLD void fail(std::string_view pattern, format_arguments arguments = {}) {
  throw Error(format(pattern, arguments));
}

inline bool means_full_memory(cl_int code) {
  return code == CL_MEM_OBJECT_ALLOCATION_FAILURE || code == CL_OUT_OF_HOST_MEMORY;
}

struct failure_count : std::atomic<std::uint64_t> {};

/// Each may have cut a call short, and left the memory that is kept between calls in any state.
inline failure_count& driver_failures() { return immortal<failure_count>(); }

[[noreturn]] UPSWEEP_COLD inline void fail_call(cl_int code, const char* call) {
  ++driver_failures();
  const std::string message = format("$0 failed with $1 ($2)", {call, error_name(code), code});
  if (means_full_memory(code)) {
    fail<out_of_memory>("$0: memory is full. Free some, or work in smaller pieces.", {message});
  }
  throw opencl_error(code, message);
}

inline void check(cl_int code, const char* call) {
  if (code != CL_SUCCESS) fail_call(code, call);
}

}  // namespace detail
}  // namespace upsweep

/// Calls an OpenCL function that returns an error code, and throws if it fails.
#define UPSWEEP_CL(function, ...) ::upsweep::detail::check(function(__VA_ARGS__), #function)
