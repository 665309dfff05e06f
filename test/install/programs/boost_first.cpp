// Boost.Compute before the library, for OpenCL 2.0. boost_last.cpp has the other order.
#define CL_TARGET_OPENCL_VERSION 200
#include <boost/compute/container/vector.hpp>

#include <upsweep/upsweep.hpp>

#include "expect.hpp"

namespace compute = boost::compute;

void scan_in_place(compute::vector<int>& theirs, compute::command_queue& queue);

int main() {
  upsweep::command_queue& ours = upsweep::system::default_queue();
  compute::command_queue queue(ours.get());
  const std::vector<int> values{1, 2, 3, 4};
  compute::vector<int> theirs(values.begin(), values.end(), queue);
  scan_in_place(theirs, queue);

  const upsweep::buffer memory(theirs.get_buffer().get());
  std::vector<int> sums(values.size());
  upsweep::copy_n(upsweep::make_buffer_iterator<int>(memory), sums.size(), sums.begin(), ours);
  EXPECT(sums == std::vector{1, 3, 6, 10});
}
