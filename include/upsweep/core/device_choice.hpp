// Finds devices, and picks one by name.
#pragma once

#include <string>
#include <tuple>
#include <upsweep/core/device_needs.hpp>
#include <vector>

namespace upsweep::detail {

UPSWEEP_COLD inline std::vector<platform> all_platforms() {
  constexpr cl_int no_platform_installed = -1001;  // from the ICD loader
  cl_uint count = 0;
  const cl_int code = clGetPlatformIDs(0, nullptr, &count);
  if (code != no_platform_installed) check(code, "clGetPlatformIDs");
  std::vector<cl_platform_id> ids(count);
  if (count != 0) UPSWEEP_CL(clGetPlatformIDs, count, ids.data(), nullptr);
  return {ids.begin(), ids.end()};
}

/// Adds a line to `failures` for each platform that cannot list its devices.
UPSWEEP_COLD inline std::vector<device> all_devices(std::string* failures = nullptr) {
  std::vector<device> devices;
  for (const platform& provider : all_platforms()) {
    try {
      if (!provider.check_version(1, 2)) continue;  // it has no clRetainDevice to call
      for (const device& found : provider.devices()) devices.push_back(found);
    } catch (const opencl_error& failure) {
      // A driver left behind by absent hardware must not hide the devices that work.
      if (failures != nullptr) *failures += format("\nA driver is left out: $0.", {failure.what()});
    }
  }
  return devices;
}

inline std::string_view kind_of(const device& candidate) {
  if ((candidate.type() & device::gpu) != 0) return "gpu";
  return (candidate.type() & device::cpu) != 0 ? "cpu" : "accelerator";
}

/// The name that selects exactly this one of `devices`, such as `gpu0`.
UPSWEEP_COLD inline std::string selector_of(const device& target,
                                            const std::vector<device>& devices) {
  std::size_t rank = 0;
  for (const device& earlier : devices) {
    if (earlier.id() == target.id()) break;
    if (kind_of(earlier) == kind_of(target)) ++rank;
  }
  return format("$0$1", {kind_of(target), rank});
}

/// Whether it is a GPU with memory of its own.
inline bool is_discrete(const device& candidate) {
  constexpr cl_device_info shares_host_memory = 0x1035;  // CL_DEVICE_HOST_UNIFIED_MEMORY
  return kind_of(candidate) == "gpu" && !candidate.get_info<bool>(shares_host_memory);
}

/// Orders devices that can run kernels before the rest: GPUs first, those with their own memory
/// before those without, then by size.
inline auto strength(const device& candidate) {
  return std::tuple(unmet_need(candidate) == nullptr, kind_of(candidate) == "gpu",
                    is_discrete(candidate), kind_of(candidate) == "cpu",
                    cl_ulong{candidate.compute_units()} * candidate.clock_frequency());
}

/// The devices, at least one, that `wanted` describes: `gpu`, `cpu`, either with a number that
/// counts from 0, or part of the device's, its vendor's or its platform's name. Empty text fits
/// all.
UPSWEEP_COLD inline std::vector<device> matching_devices(std::string_view wanted) {
  const std::string text = lower_case(trim(wanted));
  const std::size_t number_at = text.find_last_not_of("0123456789") + 1;
  const std::string_view kind = trim(std::string_view(text).substr(0, number_at), " :");
  std::string_view number = std::string_view(text).substr(number_at);
  while (number.size() > 1 && number.front() == '0') number.remove_prefix(1);
  const bool by_kind = kind == "gpu" || kind == "cpu" || kind == "accelerator";

  std::string failures;
  const std::vector<device> devices = all_devices(&failures);
  std::vector<device> matches;
  std::string present;
  for (const device& candidate : devices) {
    const std::string selector = selector_of(candidate, devices);
    const std::string names =
        format("$0 ($1; $2)", {candidate.name(), candidate.vendor(), candidate.platform().name()});
    present += format("\n  $0: $1", {selector, names});

    const bool fits =
        by_kind ? format("$0$1", {kind, number}) == (number.empty() ? kind_of(candidate) : selector)
                : contains(lower_case(names), text);
    if (fits) matches.push_back(candidate);
  }
  if (!matches.empty()) return matches;

  const std::string asked = text.empty() ? "" : format(" that matches \"$0\"", {wanted});
  fail<no_device_found>(
      "there is no OpenCL device$0. $1$2$3\nTo add a device, install its vendor's OpenCL driver, "
      "or "
      "PoCL for the CPU (Debian and Ubuntu: pocl-opencl-icd).",
      {asked,
       devices.empty() ? "No driver offers one with OpenCL 1.2 or later."
                       : "Set UPSWEEP_DEVICE to one of these:",
       present, failures});
}

/// The strongest of them.
UPSWEEP_COLD inline device choose_device(std::string_view wanted) {
  const std::vector<device> matches = matching_devices(wanted);
  const device* best = &matches.front();
  for (const device& candidate : matches) {
    if (strength(candidate) > strength(*best)) best = &candidate;
  }
  return *best;
}

}  // namespace upsweep::detail
