// What upsweep and each peer hand to the harness. C++17, for nvcc.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <string>

#include "data.hpp"

namespace bench {

/// Where an implementation's arrays live. The defaults suit one that works on the host's own.
class memory {
 public:
  virtual ~memory() = default;
  virtual void finish() {}
  virtual void clear_output(std::size_t /*bytes*/) {}
  /// Copies the start of the output to the host's `array::output`.
  virtual void download_output(std::size_t /*bytes*/) {}
};

/// Starts a case on `n` elements. A reduction stores its result in the host's `array::output`.
using call = std::function<void(std::size_t n)>;

struct implementation {
  std::string name;
  std::shared_ptr<memory> arrays;
  std::map<std::string, call> calls;  // by the case's name
};

class device_data;

implementation upsweep_implementation(const std::shared_ptr<device_data>& data);
implementation boost_compute_peer(const std::shared_ptr<device_data>& data);
implementation std_parallel_peer(host_data& host);
/// Has no calls unless CUDA has a device of this name.
implementation cub_peer(host_data& host, const std::string& device_name);

}  // namespace bench
