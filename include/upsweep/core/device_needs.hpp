// What the library's kernels need from a device, and OpenCL leaves optional.
#pragma once

#include <bit>
#include <upsweep/core/device.hpp>

namespace upsweep::detail {

/// The first such thing that `target` lacks, or null.
UPSWEEP_COLD inline const char* unmet_need(const device& target) {
  if (!target.check_version(1, 2)) return "OpenCL 1.2";
  if (!target.get_info<bool>(CL_DEVICE_AVAILABLE)) return "a device that is available";
  if (!target.get_info<bool>(CL_DEVICE_COMPILER_AVAILABLE)) return "an OpenCL C compiler";
  if (!target.get_info<bool>(CL_DEVICE_ENDIAN_LITTLE) || std::endian::native != std::endian::little)
    return "a little-endian device and host";
  if (target.profile() == "EMBEDDED_PROFILE" && !target.supports_extension("cles_khr_int64"))
    return "64-bit integers";
  return nullptr;
}

UPSWEEP_COLD inline void check_needs(const device& target) {
  if (const char* const need = unmet_need(target)) {
    fail<unsupported>("$0 cannot run the library's kernels, which need $1. Use another device.",
                      {target.name(), need});
  }
}

}  // namespace upsweep::detail
