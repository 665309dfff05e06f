// Makes the device at hand answer as another one would.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <type_traits>
#include <upsweep/core/kernel.hpp>

/// While it lives, every platform, device and kernel gives these answers.
class pose {
 public:
  pose();
  pose(const pose&) = delete;
  pose& operator=(const pose&) = delete;
  ~pose();

  /// `name` is that of a platform's or a device's query.
  void answer(cl_uint name, const std::string& text) { answers[name] = text + '\0'; }

  template <class T>
  requires std::is_integral_v<T>
  void answer(cl_uint name, T value) {
    answers[name].assign(reinterpret_cast<const char*>(&value), sizeof(value));
  }

  void as_nvidia(cl_uint generation, cl_uint address_bits);

  std::map<cl_uint, std::string> answers;
  std::map<std::string, std::size_t> group_limits;  ///< By the kernel's name.
  /// If there is one, nothing is compiled, and every program gives this kernel.
  upsweep::kernel only_kernel;
};
