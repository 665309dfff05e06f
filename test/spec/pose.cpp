#include "spec/pose.hpp"

#include <cstring>

#include "support/interpose.hpp"

namespace {

const std::string* posed_answer(cl_uint name) {
  const pose* const posing = pose::current;
  if (posing == nullptr || !posing->answers.contains(name)) return nullptr;
  return &posing->answers.at(name);
}

cl_int give_answer(const std::string& answer, std::size_t room, void* value, std::size_t* needed) {
  if (needed != nullptr) *needed = answer.size();
  if (value == nullptr) return CL_SUCCESS;
  if (room < answer.size()) return CL_INVALID_VALUE;
  std::memcpy(value, answer.data(), answer.size());
  return CL_SUCCESS;
}

cl_kernel only_kernel() {
  const pose* const posing = pose::current;
  return posing != nullptr ? posing->only_kernel.get() : nullptr;
}

}  // namespace

extern "C" {

cl_int clGetPlatformInfo(cl_platform_id provider, cl_platform_info name, std::size_t room,
                         void* value, std::size_t* needed) {
  FIND_REAL(clGetPlatformInfo);
  if (const std::string* const answer = posed_answer(name))
    return give_answer(*answer, room, value, needed);
  return real(provider, name, room, value, needed);
}

cl_int clGetDeviceInfo(cl_device_id target, cl_device_info name, std::size_t room, void* value,
                       std::size_t* needed) {
  FIND_REAL(clGetDeviceInfo);
  if (const std::string* const answer = posed_answer(name))
    return give_answer(*answer, room, value, needed);
  return real(target, name, room, value, needed);
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id target,
                                cl_kernel_work_group_info name, std::size_t room, void* value,
                                std::size_t* needed) {
  FIND_REAL(clGetKernelWorkGroupInfo);
  const cl_int code = real(kernel, target, name, room, value, needed);
  const pose* const posing = pose::current;
  if (posing != nullptr && name == CL_KERNEL_WORK_GROUP_SIZE && value != nullptr) {
    const auto limit = posing->group_limits.find(upsweep::kernel(kernel).name());
    if (limit != posing->group_limits.end()) *static_cast<std::size_t*>(value) = limit->second;
  }
  return code;
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id* targets,
                      const char* options, void(CL_CALLBACK* notify)(cl_program, void*),
                      void* data) {
  FIND_REAL(clBuildProgram);
  if (only_kernel() != nullptr) return CL_SUCCESS;
  return real(program, count, targets, options, notify, data);
}

cl_kernel clCreateKernel(cl_program program, const char* name, cl_int* code) {
  FIND_REAL(clCreateKernel);
  if (only_kernel() == nullptr) return real(program, name, code);
  *code = clRetainKernel(only_kernel());
  return only_kernel();
}

}  // extern "C"
