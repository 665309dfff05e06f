// The type of the answer to each of OpenCL 1.2's queries, for `get_info<CL_DEVICE_NAME>()`.
#pragma once

#include <cstddef>
#include <string>
#include <type_traits>
#include <upsweep/core/opencl.hpp>
#include <vector>

namespace upsweep::detail {

template <cl_uint Name, cl_uint... Names>
inline constexpr bool is_named = ((Name == Names) || ...);

template <cl_uint Name, cl_uint First, cl_uint Last>
inline constexpr bool is_between = (First <= Name) && (Name <= Last);

/// Every kind of object has its own range of names, so one table serves all.
template <cl_uint Name>
constexpr auto answer_to() {
  using std::type_identity;
  constexpr cl_uint half_fp_config = 0x1033;  // CL_DEVICE_HALF_FP_CONFIG, of cl_ext.h
  if constexpr (is_between<Name, CL_PLATFORM_PROFILE, CL_PLATFORM_EXTENSIONS> ||
                is_between<Name, CL_DEVICE_NAME, CL_DEVICE_EXTENSIONS> ||
                is_named<Name, CL_DEVICE_OPENCL_C_VERSION, CL_DEVICE_BUILT_IN_KERNELS,
                         CL_PROGRAM_SOURCE, CL_PROGRAM_KERNEL_NAMES, CL_KERNEL_FUNCTION_NAME,
                         CL_KERNEL_ATTRIBUTES, CL_KERNEL_ARG_TYPE_NAME, CL_KERNEL_ARG_NAME>) {
    return type_identity<std::string>{};
  } else if constexpr (is_between<Name, CL_DEVICE_IMAGE2D_MAX_WIDTH, CL_DEVICE_IMAGE3D_MAX_DEPTH> ||
                       is_named<Name, CL_DEVICE_MAX_WORK_GROUP_SIZE, CL_DEVICE_MAX_PARAMETER_SIZE,
                                CL_DEVICE_PROFILING_TIMER_RESOLUTION, CL_DEVICE_PRINTF_BUFFER_SIZE,
                                CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, CL_DEVICE_IMAGE_MAX_ARRAY_SIZE,
                                CL_MEM_SIZE, CL_MEM_OFFSET, CL_PROGRAM_NUM_KERNELS>) {
    return type_identity<std::size_t>{};
  } else if constexpr (is_named<Name, CL_DEVICE_TYPE, CL_DEVICE_MAX_MEM_ALLOC_SIZE,
                                CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, CL_DEVICE_GLOBAL_MEM_SIZE,
                                CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, CL_DEVICE_LOCAL_MEM_SIZE,
                                CL_DEVICE_SINGLE_FP_CONFIG, CL_DEVICE_DOUBLE_FP_CONFIG,
                                half_fp_config, CL_DEVICE_EXECUTION_CAPABILITIES,
                                CL_DEVICE_QUEUE_PROPERTIES, CL_DEVICE_PARTITION_AFFINITY_DOMAIN,
                                CL_QUEUE_PROPERTIES, CL_MEM_FLAGS, CL_KERNEL_ARG_TYPE_QUALIFIER>) {
    return type_identity<cl_ulong>{};
  } else if constexpr (is_between<Name, CL_DEVICE_ENDIAN_LITTLE, CL_DEVICE_COMPILER_AVAILABLE> ||
                       is_named<Name, CL_DEVICE_IMAGE_SUPPORT, CL_DEVICE_ERROR_CORRECTION_SUPPORT,
                                CL_DEVICE_HOST_UNIFIED_MEMORY, CL_DEVICE_LINKER_AVAILABLE,
                                CL_DEVICE_PREFERRED_INTEROP_USER_SYNC>) {
    return type_identity<bool>{};
  } else if constexpr (is_named<Name, CL_DEVICE_MAX_WORK_ITEM_SIZES, CL_PROGRAM_BINARY_SIZES>) {
    return type_identity<std::vector<std::size_t>>{};
  } else if constexpr (is_named<Name, CL_CONTEXT_DEVICES, CL_PROGRAM_DEVICES>) {
    return type_identity<std::vector<cl_device_id>>{};
  } else if constexpr (is_named<Name, CL_CONTEXT_PROPERTIES, CL_DEVICE_PARTITION_PROPERTIES,
                                CL_DEVICE_PARTITION_TYPE>) {
    return type_identity<std::vector<cl_context_properties>>{};
  } else if constexpr (is_named<Name, CL_QUEUE_CONTEXT, CL_MEM_CONTEXT, CL_PROGRAM_CONTEXT,
                                CL_KERNEL_CONTEXT, CL_EVENT_CONTEXT>) {
    return type_identity<cl_context>{};
  } else if constexpr (is_named<Name, CL_QUEUE_DEVICE, CL_DEVICE_PARENT_DEVICE>) {
    return type_identity<cl_device_id>{};
  } else if constexpr (Name == CL_DEVICE_PLATFORM) {
    return type_identity<cl_platform_id>{};
  } else if constexpr (Name == CL_EVENT_COMMAND_QUEUE) {
    return type_identity<cl_command_queue>{};
  } else if constexpr (Name == CL_KERNEL_PROGRAM) {
    return type_identity<cl_program>{};
  } else if constexpr (Name == CL_MEM_ASSOCIATED_MEMOBJECT) {
    return type_identity<cl_mem>{};
  } else if constexpr (Name == CL_MEM_HOST_PTR) {
    return type_identity<void*>{};
  } else if constexpr (Name == CL_EVENT_COMMAND_EXECUTION_STATUS) {
    return type_identity<cl_int>{};
  } else {
    static_assert(
        is_between<Name, CL_DEVICE_TYPE, CL_DEVICE_PRINTF_BUFFER_SIZE> ||
            is_between<Name, CL_KERNEL_ARG_ADDRESS_QUALIFIER, CL_KERNEL_ARG_ACCESS_QUALIFIER> ||
            is_named<Name, CL_CONTEXT_REFERENCE_COUNT, CL_CONTEXT_NUM_DEVICES,
                     CL_QUEUE_REFERENCE_COUNT, CL_MEM_TYPE, CL_MEM_MAP_COUNT,
                     CL_MEM_REFERENCE_COUNT, CL_PROGRAM_REFERENCE_COUNT, CL_PROGRAM_NUM_DEVICES,
                     CL_KERNEL_NUM_ARGS, CL_KERNEL_REFERENCE_COUNT, CL_EVENT_COMMAND_TYPE,
                     CL_EVENT_REFERENCE_COUNT>,
        "upsweep: this query's type is not known. Name it: get_info<T>(name).");
    return type_identity<cl_uint>{};
  }
}

template <cl_uint Name>
using info_type = typename decltype(answer_to<Name>())::type;

}  // namespace upsweep::detail
