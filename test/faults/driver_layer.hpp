// Stands between the library and every OpenCL function that it calls, and makes them fail.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace driver_layer {

enum class fault {
  one_error,          ///< One call does nothing, and returns an error.
  one_shortage,       ///< The same with `CL_OUT_OF_HOST_MEMORY`, after which the library may retry.
  lost_device,        ///< All calls from then on fail. A wait still lasts until its commands end.
  full_memory,        ///< All calls from then on that could allocate a buffer fail.
  failed_allocation,  ///< Only those that do: a creation, or a first use as on NVIDIA.
  aborted_command,    ///< A command is accepted, but it and all that follow it end in an error.
  skipped_launch      ///< The same for a kernel with an event, while `clFinish` reports success.
};

/// Makes the `nth` call that such a fault can strike, counting from 1, the first to fail.
void arm(fault kind, long nth);

struct outcome {
  std::string struck;                   ///< The function; empty if there were too few calls.
  std::vector<std::string> host_users;  ///< Commands on host memory that nothing has waited for.
};

/// Heals the driver.
outcome disarm();

/// Takes the references and mappings that are held now as the right ones.
void accept_holdings();
std::vector<std::string> leaked_references();
std::vector<std::string> leaked_mappings();

/// How often each function has been the first to fail. Those that retain and release are -1: they
/// are counted, but never fail.
std::map<std::string, long> strikes();

/// The binaries that `clCreateProgramWithBinary` has got since the last call.
std::vector<std::string> take_loaded_binaries();

/// While it lives, `replacement` gets the calls that would go to the driver.
class stand_in {
 public:
  template <class Function>
  stand_in(const char* name, Function* replacement) : name_(name) {
    redirect(name, reinterpret_cast<void*>(replacement));
  }
  stand_in(const stand_in&) = delete;
  stand_in& operator=(const stand_in&) = delete;
  ~stand_in() { redirect(name_, nullptr); }

 private:
  static void redirect(const char* name, void* replacement);

  const char* name_;
};

}  // namespace driver_layer
