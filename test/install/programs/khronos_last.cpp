// The Khronos bindings after the library, for OpenCL 3.0.
#include <upsweep/upsweep.hpp>

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
#include <upsweep/khronos.hpp>

void scan_in_place(const cl::Buffer& memory, std::size_t count, const cl::CommandQueue& queue) {
  const auto first = upsweep::make_buffer_iterator<int>(memory);
  upsweep::inclusive_scan(first, first + count, first, queue);
}
