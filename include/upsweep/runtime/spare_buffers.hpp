// Keeps a queue's temporaries for its next calls: making a large buffer takes longer than filling
// it.
#pragma once

#include <algorithm>
#include <array>
#include <upsweep/core/buffer.hpp>

namespace upsweep::detail {

/// A buffer may come back while a kernel still uses it, since its next use follows in the queue.
class spare_buffers {
 public:
  explicit spare_buffers(std::uint64_t most_bytes) : most_bytes_(most_bytes) {}

  /// The smallest one of at least `bytes`, or an empty one.
  buffer take(std::size_t bytes) {
    buffer* best = nullptr;
    for (buffer& each : kept_) {
      if (each.size() >= bytes && (best == nullptr || each.size() < best->size())) best = &each;
    }
    return best != nullptr ? std::exchange(*best, {}) : buffer();
  }

  /// Swaps `returned` for a smaller buffer, or an empty one, if there is room to keep it.
  void trade(buffer& returned) noexcept {
    buffer* smallest = kept_.data();
    std::uint64_t bytes = returned.size();
    for (buffer& each : kept_) {
      bytes += each.size();
      if (each.size() < smallest->size()) smallest = &each;
    }
    if (smallest->size() < returned.size() && bytes - smallest->size() <= most_bytes_) {
      std::swap(*smallest, returned);
    }
  }

 private:
  std::uint64_t most_bytes_;
  std::array<buffer, 8> kept_;
};

}  // namespace upsweep::detail
