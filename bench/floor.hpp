// The least time that any algorithm can take on the device.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "implementation.hpp"
#include "plan.hpp"

namespace bench {

struct speed_floor {
  double launch_seconds;
  double bytes_per_second;  // counting both those read and those written

  double seconds(std::size_t bytes) const {
    return launch_seconds + static_cast<double>(bytes) / bytes_per_second;
  }
};

/// clEnqueueCopyBuffer, and a plain copy kernel.
std::vector<implementation> copy_peers(const std::shared_ptr<device_data>& data);

/// Times an empty launch, and the faster copy at the plan's largest size.
speed_floor measure_floor(const std::shared_ptr<device_data>& data, const plan& plan);

}  // namespace bench
