// The Khronos bindings before the library, for OpenCL 2.2. khronos_last.cpp has the other order.
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 220
#define CL_HPP_MINIMUM_OPENCL_VERSION 110
#include <CL/opencl.hpp>

#include <upsweep/khronos.hpp>
#include <upsweep/upsweep.hpp>

#include "expect.hpp"

void scan_in_place(const cl::Buffer& memory, std::size_t count, const cl::CommandQueue& queue);

int main() {
  const upsweep::vector<int> values(std::vector{1, 2, 3, 4});
  const cl::CommandQueue queue = upsweep::to_khronos(upsweep::system::default_queue());
  const cl::Buffer memory = upsweep::to_khronos(values.get_buffer());
  scan_in_place(memory, values.size(), queue);

  std::vector<int> sums(values.size());
  queue.enqueueReadBuffer(memory, CL_TRUE, 0, sums.size() * sizeof(int), sums.data());
  EXPECT(sums == std::vector{1, 3, 6, 10});
}
