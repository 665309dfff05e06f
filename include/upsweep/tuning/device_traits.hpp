// What a device and its runtime can do.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <string>
#include <upsweep/core/kernel.hpp>

namespace upsweep::detail {

inline bool is_pocl(const device& target) {
  return contains(target.platform().name(), "Portable Computing Language");
}

struct device_traits {
  UPSWEEP_COLD explicit device_traits(const device& target)
      : name(target.name()),
        runtime(target.platform().name()),
        driver(target.driver_version()),
        units(target.compute_units()),
        largest_group(std::min(
            target.max_work_group_size(),
            target.get_info<std::vector<std::size_t>>(CL_DEVICE_MAX_WORK_ITEM_SIZES).front())),
        local_bytes(target.local_memory_size()),
        cache_bytes(target.get_info<cl_ulong>(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE)),
        argument_bytes(target.get_info<std::size_t>(CL_DEVICE_MAX_PARAMETER_SIZE)),
        largest_allocation(target.max_memory_alloc_size()),
        shares_host_memory(target.get_info<bool>(CL_DEVICE_HOST_UNIFIED_MEMORY)),
        has_double(target.supports_extension("cl_khr_fp64")),
        rounds_division((target.get_info<cl_device_fp_config>(CL_DEVICE_SINGLE_FP_CONFIG) &
                         CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0) {
    constexpr cl_device_info nvidia_generation = 0x4000;  // CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV
    constexpr cl_uint volta = 7;                          // the first with a memory model in PTX
    constexpr cl_uint hopper = 9;
    constexpr cl_uint blackwell = 12;
    const int release = std::atoi(driver.c_str());
    is_pocl = detail::is_pocl(target);
    // Oclgrind cannot run the 128-bit integers that its compiler makes of wider words.
    if (contains(runtime, "Oclgrind")) widest_word = 8;
    is_llvmpipe = contains(name, "llvmpipe");
    garbles_structs = contains(runtime, "rusticl") && release < 24;  // seen on Mesa 22.3
    is_nvidia = contains(runtime, "NVIDIA");
    const cl_uint generation =
        is_nvidia && target.supports_extension("cl_nv_device_attribute_query")
            ? target.get_info<cl_uint>(nvidia_generation)
            : 0;
    has_ptx = generation >= volta && target.address_bits() == 64;  // its pointers are 64-bit
    // CUDA's guide promises one NaN on the cards so far. The PTX manual lets later ones differ.
    may_keep_nan_payloads = generation > blackwell;
    // OpenCL does not tell the size of the second-level cache, which is small in some older cards.
    if (generation >= hopper) prefetch_bytes = units * (44 << 10);
    // This driver compiles for all the local memory that the card has, but reports 48 KiB.
    if (generation == hopper && release >= 580) unreported_local_bytes = (227 << 10) - local_bytes;
    is_native_cpu = (target.type() & (device::cpu | device::gpu)) == device::cpu &&
                    target.address_bits() == 64 && (is_pocl || contains(runtime, "Intel"));
    // As they turn a group into loops, PoCL 5 aborts on some kernels and 7.1 miscompiles some.
    if (is_pocl && is_native_cpu && release > 3) largest_group = 1;
    if ((target.type() & (device::cpu | device::gpu)) == device::gpu)
      gpu_vendor = lower_case(target.vendor());
    // PoCL's collectives are barriers, which it mishandles in branches. Rusticl's give wrong
    // values.
    if (!is_pocl && !contains(runtime, "rusticl")) find_collectives(target);
  }

  UPSWEEP_COLD void find_collectives(const device& target) {
    constexpr cl_device_info group_functions = 0x1068;  // …_COLLECTIVE_FUNCTIONS_SUPPORT, of 3.0
    if (target.check_version(3, 0)) {
      newer_language = "CL3.0";
      has_group_functions = target.get_info<cl_bool>(group_functions) != 0;
    } else if (target.get_info<std::string>(CL_DEVICE_OPENCL_C_VERSION).starts_with("OpenCL C 2")) {
      newer_language = "CL2.0";
      has_group_functions = true;
    } else {
      return;
    }
    has_shuffles = target.supports_extension("cl_khr_subgroup_shuffle") ||
                   target.supports_extension("cl_intel_subgroups");
  }

  /// Whether a running work-group keeps running while another waits for it, and sees its writes.
  /// OpenCL promises neither, so this holds only where it has been verified.
  bool groups_can_wait() const noexcept { return has_ptx || is_native_cpu; }

  /// Whether one queue can move a buffer while another, with later commands for it, waits for a
  /// user event. This too holds only where it has been verified.
  bool queues_are_independent() const noexcept { return is_nvidia || is_native_cpu; }

  /// A kernel that needs many registers may allow smaller groups than its device does. If `built`
  /// cannot take `group_size`, this lowers `largest_group`, so that the next attempt fits.
  UPSWEEP_COLD bool admit(const kernel& built, const device& target, std::size_t group_size) const {
    // NVIDIA's compiler is given the group or a limit on registers, and fits the kernel to that.
    if (group_size == 1 || is_nvidia) return true;
    const auto most = std::max<std::size_t>(
        built.get_work_group_info<std::size_t>(target, CL_KERNEL_WORK_GROUP_SIZE), 1);
    if (group_size <= most) return true;
    std::size_t known = largest_group;
    while (known > most && !largest_group.compare_exchange_weak(known, most)) continue;
    return false;
  }

  std::string name;
  std::string runtime;
  std::string driver;
  std::string gpu_vendor;           ///< In lower case; empty for other devices.
  const char* newer_language = "";  ///< The version of OpenCL C that its collectives need.
  std::size_t units;
  mutable std::atomic<std::size_t> largest_group;
  std::uint64_t local_bytes;
  std::uint64_t cache_bytes;
  std::size_t argument_bytes;
  std::uint64_t largest_allocation;
  std::size_t widest_word = 16;    ///< The bytes that one load should move.
  std::size_t prefetch_bytes = 0;  ///< How far ahead of its groups a GPU's cache can be filled.
  std::uint64_t unreported_local_bytes = 0;
  bool shares_host_memory;
  bool has_double;
  bool rounds_division;
  bool has_shuffles = false;
  bool has_group_functions = false;
  bool is_nvidia = false;
  bool is_pocl = false;  ///< Compiles for the group size itself; see `binary_saver::add`.
  bool garbles_structs = false;
  bool may_keep_nan_payloads = false;  ///< In PTX's sums of floats.
  bool is_llvmpipe = false;            ///< Cuts long loops short; see `loop_watch`.
  bool has_ptx = false;                ///< Takes inline PTX, and starts work-groups in order.
  bool is_native_cpu = false;          ///< Compiles with Clang, and runs work-groups on threads.
};

}  // namespace upsweep::detail
