// The arrays on the OpenCL device, shared by every implementation that runs there.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

#include <upsweep/core/system.hpp>

#include "implementation.hpp"

namespace bench {

namespace us = upsweep;

class device_data : public memory {
 public:
  explicit device_data(host_data& host) : host(host) {}

  /// Uploads the array if the host's has changed.
  const us::buffer& buffer(array which) {
    auto& [buffer, version] = arrays_[which];
    if (version != host.version(which)) {
      version = host.version(which);
      buffer = us::buffer(queue.get_context(), host.bytes(which));
      if (!is_output(which)) queue.enqueue_write_buffer(buffer, 0, buffer.size(), host.get(which));
    }
    return buffer;
  }

  void finish() override { queue.finish(); }

  void clear(array output, std::size_t bytes) override {
    // A pattern of one byte is slow on some runtimes.
    const u32 word = host_data::blank * 0x01010101U;
    queue.enqueue_fill_buffer(buffer(output), &word, sizeof(word), 0, (bytes + 3) / 4 * 4);
  }

  void restore(array source, array output, std::size_t offset, std::size_t bytes) override {
    queue.enqueue_copy_buffer(buffer(source), buffer(output), 0, offset, bytes);
  }

  void download(array output, std::size_t bytes) override {
    queue.enqueue_read_buffer(buffer(output), 0, bytes, host.get(output));
  }

  host_data& host;
  us::command_queue queue = us::system::default_queue();

 private:
  struct copy {
    us::buffer buffer;
    int version = 0;
  };

  per_array<copy> arrays_;
};

inline void check(cl_int code) {
  if (code != CL_SUCCESS) throw std::runtime_error("OpenCL error " + std::to_string(code));
}

inline bool is_cpu(const us::device& device) { return (device.type() & us::device::cpu) != 0; }

}  // namespace bench
