// All of Boost.Compute after the library, with no OpenCL version chosen.
#include <upsweep/upsweep.hpp>

#include <boost/compute.hpp>

void scan_in_place(boost::compute::vector<int>& theirs, boost::compute::command_queue& queue) {
  const upsweep::buffer memory(theirs.get_buffer().get());
  const auto first = upsweep::make_buffer_iterator<int>(memory);
  upsweep::inclusive_scan(first, first + theirs.size(), first, upsweep::command_queue(queue.get()));
}
