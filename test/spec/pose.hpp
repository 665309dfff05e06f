// Makes the device at hand answer as another one would.
#pragma once

#include <atomic>
#include <cstddef>
#include <map>
#include <string>
#include <type_traits>
#include <upsweep/core/kernel.hpp>

/// While it lives, every platform, device and kernel gives these answers.
class pose {
 public:
  pose() { current = this; }
  pose(const pose&) = delete;
  pose& operator=(const pose&) = delete;
  ~pose() { current = nullptr; }

  /// `name` is that of a platform's or a device's query.
  void answer(cl_uint name, const std::string& text) { answers[name] = text + '\0'; }

  template <class T>
  requires std::is_integral_v<T>
  void answer(cl_uint name, T value) {
    answers[name].assign(reinterpret_cast<const char*>(&value), sizeof(value));
  }

  void as_nvidia(cl_uint generation, cl_uint address_bits) {
    constexpr cl_device_info compute_capability_major = 0x4000;
    answer(CL_PLATFORM_NAME, "NVIDIA CUDA");
    answer(CL_DEVICE_EXTENSIONS, "cl_nv_device_attribute_query");
    answer(CL_DEVICE_ADDRESS_BITS, address_bits);
    answer(compute_capability_major, generation);
  }

  static inline std::atomic<const pose*> current = nullptr;

  std::map<cl_uint, std::string> answers;
  std::map<std::string, std::size_t> group_limits;  ///< By the kernel's name.
  /// If there is one, nothing is compiled, and every program gives this kernel.
  upsweep::kernel only_kernel;
};
