// The arrays on the OpenCL device, shared by every implementation that runs there.
#pragma once

#include <cstddef>

#include <upsweep/upsweep.hpp>

#include "data.hpp"
#include "elements.hpp"
#include "implementation.hpp"

namespace bench {

namespace us = upsweep;

class device_data : public memory {
 public:
  explicit device_data(host_data& host) : host(host) {}

  /// Uploads the array when it is first used.
  const us::buffer& buffer(array which) {
    us::vector<u8>& bytes = arrays_[which];
    if (bytes.empty()) {
      const u8* first = host.get<u8>(which);
      bytes.assign(first, first + host.bytes(which));
    }
    return bytes.get_buffer();
  }

  void finish() override { queue.finish(); }

  void clear_output(std::size_t bytes) override {
    us::fill(output(), output() + bytes, host_data::blank, queue);
  }

  void download_output(std::size_t bytes) override {
    us::copy(output(), output() + bytes, host.get<u8>(array::output), queue);
  }

  host_data& host;
  us::command_queue queue = us::system::default_queue();

 private:
  us::buffer_iterator<u8> output() {
    return us::make_buffer_iterator<u8>(buffer(array::output), 0);
  }

  per_array<us::vector<u8>> arrays_;
};

inline bool is_cpu(const us::device& device) { return (device.type() & us::device::cpu) != 0; }

}  // namespace bench
