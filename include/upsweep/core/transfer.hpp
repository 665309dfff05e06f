// Moves bytes without a kernel, in order with everything else on any kind of queue.
#pragma once

#include <array>
#include <cstddef>
#include <upsweep/core/command_queue.hpp>

namespace upsweep::detail {

/// From this size, a copy is worth spreading over threads.
inline constexpr std::size_t large_copy_bytes = 8 << 20;

/// A position in a buffer.
struct byte_address {
  buffer_state& memory;
  std::size_t offset;
};

/// Readies the queue for a blocking transfer, which must not hold up other threads.
inline void prepare_transfer(queue_state& queue, buffer_state& memory) {
  submission commands(queue);
  commands.use(memory);
  commands.sequence();
}

inline void read_bytes(queue_state& queue, byte_address from, std::size_t bytes, void* to) {
  prepare_transfer(queue, from.memory);
  const auto read = [&] {
    return clEnqueueReadBuffer(queue.object, from.memory.object, CL_TRUE, from.offset, bytes, to, 0,
                               nullptr, nullptr);
  };
  queue.check_wait(with_memory_retry(read), "clEnqueueReadBuffer");
}

inline void write_bytes(queue_state& queue, byte_address to, std::size_t bytes, const void* from) {
  prepare_transfer(queue, to.memory);
  UPSWEEP_CL_ENQUEUE(clEnqueueWriteBuffer, queue.object, to.memory.object, CL_TRUE, to.offset,
                     bytes, from, 0, nullptr, nullptr);
  prepare_transfer(queue, to.memory);  // the call may return once the bytes have left the host
}

/// The two ranges must not overlap.
inline void copy_bytes(queue_state& queue, byte_address from, std::size_t bytes, byte_address to) {
  submission commands(queue);
  commands.use(from.memory);
  commands.use(to.memory);
  commands.sequence();
  UPSWEEP_CL_ENQUEUE(clEnqueueCopyBuffer, queue.object, from.memory.object, to.memory.object,
                     from.offset, to.offset, bytes, 0, nullptr, nullptr);
  commands.sequence();
}

inline void enqueue_zeros(queue_state& queue, cl_mem memory, std::size_t offset,
                          std::size_t bytes) {
  static constexpr std::array<std::byte, 16> zeros{};
  std::size_t pattern = zeros.size();  // runtimes write one pattern at a time
  while ((offset | bytes) % pattern != 0) pattern /= 2;
  UPSWEEP_CL_ENQUEUE(clEnqueueFillBuffer, queue.object, memory, zeros.data(), pattern, offset,
                     bytes, 0, nullptr, nullptr);
}

inline void zero_bytes(queue_state& queue, byte_address to, std::size_t bytes) {
  submission commands(queue);
  commands.use(to.memory);
  commands.sequence();
  enqueue_zeros(queue, to.memory.object, to.offset, bytes);
  commands.sequence();
}

}  // namespace upsweep::detail
