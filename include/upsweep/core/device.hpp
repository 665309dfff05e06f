// An OpenCL device, and the platform that provides it.
#pragma once

#include <string>
#include <upsweep/core/handle.hpp>
#include <vector>

namespace upsweep {

class platform;

namespace detail {
inline bool lists_word(const std::string& list, const std::string& word) {
  return contains(format(" $0 ", {list}), format(" $0 ", {word}));
}

UPSWEEP_COLD inline std::vector<std::string> split_words(std::string_view list) {
  std::vector<std::string> words;
  while (!list.empty()) {
    if (const auto word = take_until(list, ' '); !word.empty()) words.emplace_back(word);
  }
  return words;
}
}  // namespace detail

class device : public detail::handle<cl_device_id> {
 public:
  enum kind : cl_device_type {
    cpu = CL_DEVICE_TYPE_CPU,
    gpu = CL_DEVICE_TYPE_GPU,
    accelerator = CL_DEVICE_TYPE_ACCELERATOR
  };

  using handle::handle;

  cl_device_id id() const noexcept { return get(); }
  cl_device_type type() const { return get_info<cl_device_type>(CL_DEVICE_TYPE); }
  upsweep::platform platform() const;

  std::string name() const { return get_info<std::string>(CL_DEVICE_NAME); }
  std::string vendor() const { return get_info<std::string>(CL_DEVICE_VENDOR); }
  std::string profile() const { return get_info<std::string>(CL_DEVICE_PROFILE); }
  std::string version() const { return get_info<std::string>(CL_DEVICE_VERSION); }
  std::string driver_version() const { return get_info<std::string>(CL_DRIVER_VERSION); }

  std::vector<std::string> extensions() const {
    return detail::split_words(get_info<std::string>(CL_DEVICE_EXTENSIONS));
  }
  bool supports_extension(const std::string& name) const {
    return detail::lists_word(get_info<std::string>(CL_DEVICE_EXTENSIONS), name);
  }
  /// Whether the device implements at least this version of OpenCL.
  bool check_version(int major, int minor) const {
    return version() >= detail::format("OpenCL $0.$1", {major, minor});
  }

  cl_uint address_bits() const { return get_info<cl_uint>(CL_DEVICE_ADDRESS_BITS); }
  cl_uint clock_frequency() const { return get_info<cl_uint>(CL_DEVICE_MAX_CLOCK_FREQUENCY); }
  cl_uint compute_units() const { return get_info<cl_uint>(CL_DEVICE_MAX_COMPUTE_UNITS); }
  cl_ulong global_memory_size() const { return get_info<cl_ulong>(CL_DEVICE_GLOBAL_MEM_SIZE); }
  cl_ulong local_memory_size() const { return get_info<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE); }
  cl_ulong max_memory_alloc_size() const {
    return get_info<cl_ulong>(CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  }
  std::size_t max_work_group_size() const {
    return get_info<std::size_t>(CL_DEVICE_MAX_WORK_GROUP_SIZE);
  }
  cl_uint max_work_item_dimensions() const {
    return get_info<cl_uint>(CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS);
  }
  std::size_t profiling_timer_resolution() const {
    return get_info<std::size_t>(CL_DEVICE_PROFILING_TIMER_RESOLUTION);
  }

  template <class T>
  requires std::is_arithmetic_v<T> cl_uint preferred_vector_width()
  const {
    return get_info<cl_uint>(std::is_same_v<T, float>    ? CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT
                             : std::is_same_v<T, double> ? CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE
                             : sizeof(T) == 1            ? CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR
                             : sizeof(T) == 2            ? CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT
                             : sizeof(T) == 4            ? CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT
                                                         : CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG);
  }

  bool is_subdevice() const { return get_info<cl_device_id>(CL_DEVICE_PARENT_DEVICE) != nullptr; }

  /// Splits the device as `clCreateSubDevices` does. The list ends with 0.
  std::vector<device> partition(const cl_device_partition_property* properties) const {
    cl_uint count = 0;
    UPSWEEP_CL(clCreateSubDevices, get(), properties, 0, nullptr, &count);
    std::vector<cl_device_id> ids(count);
    UPSWEEP_CL(clCreateSubDevices, get(), properties, count, ids.data(), nullptr);
    std::vector<device> parts(ids.begin(), ids.end());
    for (const cl_device_id id : ids) clReleaseDevice(id);
    return parts;
  }
  /// Into as many devices of `units` compute units as fit.
  std::vector<device> partition_equally(std::size_t units) const {
    return partition_by(CL_DEVICE_PARTITION_EQUALLY, &units, 1);
  }
  std::vector<device> partition_by_counts(const std::vector<std::size_t>& units) const {
    return partition_by(CL_DEVICE_PARTITION_BY_COUNTS, units.data(), units.size());
  }
  std::vector<device> partition_by_affinity_domain(cl_device_affinity_domain domain) const {
    const std::size_t value = domain;
    return partition_by(CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN, &value, 1);
  }

 private:
  std::vector<device> partition_by(std::size_t scheme, const std::size_t* values,
                                   std::size_t count) const {
    std::vector<std::size_t> list(count + 3);  // a list of counts ends with a zero of its own
    list[0] = scheme;
    for (std::size_t i = 0; i < count; ++i) list[i + 1] = values[i];
    return partition(reinterpret_cast<const cl_device_partition_property*>(list.data()));
  }
};

/// One vendor's OpenCL driver, and the devices that it offers.
class platform {
 public:
  explicit platform(cl_platform_id id) : id_(id) {}
  template <detail::foreign<cl_platform_id> Platform>
  platform(const Platform& other) : id_(other()) {}
  template <detail::foreign<cl_platform_id> Platform>
  operator Platform() const {
    return Platform(id_);
  }

  cl_platform_id id() const noexcept { return id_; }
  bool operator==(const platform&) const = default;

  template <class T>
  T get_info(cl_platform_info name) const {
    return detail::query<T>("clGetPlatformInfo",
                            [&](auto... tail) { return clGetPlatformInfo(id_, name, tail...); });
  }
  template <cl_uint Name>
  detail::info_type<Name> get_info() const {
    return get_info<detail::info_type<Name>>(Name);
  }

  std::string name() const { return get_info<std::string>(CL_PLATFORM_NAME); }
  std::string vendor() const { return get_info<std::string>(CL_PLATFORM_VENDOR); }
  std::string profile() const { return get_info<std::string>(CL_PLATFORM_PROFILE); }
  std::string version() const { return get_info<std::string>(CL_PLATFORM_VERSION); }

  std::vector<std::string> extensions() const {
    return detail::split_words(get_info<std::string>(CL_PLATFORM_EXTENSIONS));
  }
  bool supports_extension(const std::string& name) const {
    return detail::lists_word(get_info<std::string>(CL_PLATFORM_EXTENSIONS), name);
  }

  bool check_version(int major, int minor) const {
    return version() >= detail::format("OpenCL $0.$1", {major, minor});
  }

  /// Null if the platform has no such function.
  void* get_extension_function_address(const char* name) const {
    return clGetExtensionFunctionAddressForPlatform(id_, name);
  }
  void unload_compiler() const { UPSWEEP_CL(clUnloadPlatformCompiler, id_); }

  /// The platform's devices of a type. A platform may have none.
  std::size_t device_count(cl_device_type type = CL_DEVICE_TYPE_ALL) const {
    cl_uint count = 0;
    const cl_int code = clGetDeviceIDs(id_, type, 0, nullptr, &count);
    if (code == CL_DEVICE_NOT_FOUND) return 0;
    detail::check(code, "clGetDeviceIDs");
    return count;
  }

  UPSWEEP_COLD std::vector<device> devices(cl_device_type type = CL_DEVICE_TYPE_ALL) const {
    std::vector<cl_device_id> ids(device_count(type));
    if (ids.empty()) return {};
    UPSWEEP_CL(clGetDeviceIDs, id_, type, static_cast<cl_uint>(ids.size()), ids.data(), nullptr);
    return {ids.begin(), ids.end()};
  }

 private:
  cl_platform_id id_;
};

inline platform device::platform() const {
  return upsweep::platform(get_info<cl_platform_id>(CL_DEVICE_PLATFORM));
}

}  // namespace upsweep
