// The part of a buffer that a kernel touches, and how.
#pragma once

#include <cstdint>
#include <upsweep/core/buffer.hpp>

namespace upsweep::detail {

enum class access : std::uint8_t {
  read,         ///< Element `i` of the range, by the work-item that writes element `i`.
  look_around,  ///< Any of its elements.
  write,        ///< Element `i`, written.
  result,       ///< One element, written after all reads.
  capture,      ///< Anywhere, by the user's own code.
};

inline std::uint64_t magnitude(std::int64_t number) noexcept {
  const auto bits = static_cast<std::uint64_t>(number);
  return number < 0 ? 0 - bits : bits;
}

/// How many of `size` elements a walk from `first` meets.
inline std::uint64_t room_in(std::uint64_t size, std::int64_t first, std::int64_t step) {
  const auto position = static_cast<std::uint64_t>(first);
  if (position >= size) return 0;
  if (step == 1) return size - position;
  return (step > 0 ? size - 1 - position : position) / magnitude(step) + 1;
}

/// It takes two kernel arguments: the memory and `first`.
struct stream {
  buffer_state* memory;  ///< Null for an empty container.
  std::int64_t first;    ///< In elements.
  std::int64_t step;     ///< From one element to the next.
  std::uint64_t count;
  std::uint64_t route;  ///< 0 if elements are taken in order; else it stands for their indices.
  std::uint32_t element_bytes;
  access use;

  bool is_written() const { return use == access::write || use == access::result; }
  bool is_contiguous() const { return route == 0 && (step == 1 || step == -1); }

  /// The elements that the container holds from `first` on.
  std::uint64_t room() const { return room_in(held(), first, step); }

  void check_bounds() const {
    if (is_written() && memory != nullptr && memory->is_const) {
      fail<invalid_argument>(
          "the output is a mapped_view of const memory, which cannot be written");
    }
    if (count <= room()) return;
    if (first < 0) {
      fail<invalid_argument>("the $0 reaches position $1, before its container's start",
                             {is_written() ? "output" : "input", first});
    }
    fail<invalid_argument>(
        "the $0 is too short: the call needs $1 elements from position $2$4 of a container that "
        "holds $3. Resize it, or pass a shorter range.",
        {is_written() ? "output" : "input", count, first, held(),
         step == 1 ? std::string() : format(", in steps of $0,", {step})});
  }

  // The rest is for streams that are not empty.
  std::int64_t lowest() const {
    return step > 0 ? first : first + static_cast<std::int64_t>(count - 1) * step;
  }
  std::uint64_t extent() const { return (count - 1) * stride() + 1; }
  std::uint64_t offset() const { return static_cast<std::uint64_t>(lowest()) * element_bytes; }

  /// Whether each position of the two is the same element.
  bool coincides_with(const stream& other) const {
    return memory->allocation == other.memory->allocation && first_byte() == other.first_byte() &&
           element_bytes == other.element_bytes && step == other.step && route == other.route;
  }

  bool overlaps(const stream& other) const {
    if (count == 0 || other.count == 0) return false;
    if (memory->allocation != other.memory->allocation) return false;
    if (stride() > 1 && stride() == other.stride() && element_bytes == other.element_bytes) {
      const std::uint64_t period = stride() * element_bytes;
      const std::uint64_t phase = (first_byte() + period - other.first_byte() % period) % period;
      if (phase >= element_bytes && phase <= period - element_bytes) return false;  // interleaved
    }
    return begin_byte() < other.end_byte() && other.begin_byte() < end_byte();
  }

 private:
  std::uint64_t held() const {
    return memory != nullptr ? memory->bytes_in_use / element_bytes : 0;
  }
  std::uint64_t stride() const { return magnitude(step); }
  std::uint64_t first_byte() const {
    return memory->origin + static_cast<std::uint64_t>(first) * element_bytes;
  }
  std::uint64_t begin_byte() const { return memory->origin + offset(); }
  std::uint64_t end_byte() const { return begin_byte() + extent() * element_bytes; }
};

}  // namespace upsweep::detail
