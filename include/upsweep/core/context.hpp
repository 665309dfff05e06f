// An OpenCL context.
#pragma once

#include <upsweep/core/device.hpp>
#include <vector>

namespace upsweep {

class context : public detail::handle<cl_context> {
 public:
  using handle::handle;

  explicit context(const device& member, const cl_context_properties* properties = nullptr)
      : context(std::vector<device>{member}, properties) {}

  explicit context(const std::vector<device>& members,
                   const cl_context_properties* properties = nullptr)
      : handle(create(members, properties)) {}

  /// The context's first device.
  device get_device() const { return get_devices().front(); }

  UPSWEEP_COLD std::vector<device> get_devices() const {
    const auto ids = get_info<std::vector<cl_device_id>>(CL_CONTEXT_DEVICES);
    return {ids.begin(), ids.end()};
  }

 private:
  UPSWEEP_COLD static handle create(const std::vector<device>& members,
                                    const cl_context_properties* properties) {
    const std::vector<cl_device_id> ids(members.begin(), members.end());
    return UPSWEEP_CL_CREATE(clCreateContext, properties, static_cast<cl_uint>(ids.size()),
                             ids.data(), nullptr, nullptr);
  }
};

}  // namespace upsweep
