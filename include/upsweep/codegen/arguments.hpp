// Gathers a call's kernel arguments from its iterators and functions. This is all that a warm call
// does with them, so nothing here allocates.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <upsweep/core/buffer.hpp>

namespace upsweep::detail {

enum class access : std::uint8_t {
  read,         ///< Element `i` of the range, for each `i`.
  look_behind,  ///< The same, and element `i - 1`.
  write,        ///< Element `i`, written.
  result,       ///< One element, written after all reads.
  capture,      ///< Anywhere, by the user's own code.
};

/// A buffer that a kernel touches. It takes two kernel arguments: the memory and `first`.
struct stream {
  buffer_state* memory;  ///< Null for an empty container.
  std::int64_t first;    ///< In elements.
  std::uint64_t count;
  std::uint32_t element_bytes;
  access use;

  std::uint64_t begin_byte() const {
    return memory->origin + static_cast<std::uint64_t>(first) * element_bytes;
  }
  std::uint64_t end_byte() const { return begin_byte() + count * element_bytes; }
};

/// Every `bind` adds its arguments in the order in which the matching `emit` declares them.
class arguments {
 public:
  struct entry {
    const void* value;  ///< Null for the next stream.
    std::size_t bytes;
  };

  // NOLINTNEXTLINE(modernize-use-equals-default): `= default` would let `{}` clear the arrays
  arguments() {}

  /// Binds `count` elements from `first`, after checking that its containers hold them.
  template <class Iterator>
  void range(const Iterator& first, std::uint64_t count, access use) {
    count_ = count;
    use_ = use;
    first.bind(*this);
  }

  /// `held` must live until the launch.
  template <class T>
  void value(const T& held) {
    add({&held, sizeof(T)});
  }

  /// A buffer of the range that is being bound.
  void elements(buffer_state* memory, std::int64_t first, std::size_t element_bytes) {
    check_bounds(memory, first, count_, element_bytes, use_);
    add_stream({memory, first, count_, static_cast<std::uint32_t>(element_bytes), use_});
  }

  void capture(buffer_state* memory, std::int64_t first, std::size_t element_bytes) {
    add_stream({memory, first, 0, static_cast<std::uint32_t>(element_bytes), access::capture});
  }

  /// Tells apart kernels of one C++ type, whose source depends on text given at run time.
  void depends_on(std::uint64_t text_key) {
    constexpr std::uint64_t odd_mixer = 0x9e3779b97f4a7c15;
    variant_ = (variant_ ^ (variant_ >> 32) ^ text_key) * odd_mixer;
  }

  std::uint64_t variant() const noexcept { return variant_; }
  std::span<const entry> entries() const noexcept { return {entries_.data(), entry_count_}; }
  std::span<stream> streams() noexcept { return {streams_.data(), stream_count_}; }

  static void check_bounds(const buffer_state* memory, std::int64_t first, std::uint64_t count,
                           std::size_t element_bytes, access use) {
    const std::uint64_t size = memory != nullptr ? memory->bytes_in_use / element_bytes : 0;
    const auto position = static_cast<std::uint64_t>(first);
    if (position > size || count > size - position) {
      fail<invalid_argument>(
          "the $0 is too short: the call needs $1 elements from position $2 of a container that "
          "holds $3. Resize it, or pass a shorter range.",
          {use == access::write || use == access::result ? "output" : "input", count, first, size});
    }
  }

 private:
  static constexpr std::size_t most_entries = 256;
  static constexpr std::size_t most_streams = 48;

  void add(entry added) {
    if (entry_count_ == most_entries) fail_too_many();
    entries_[entry_count_++] = added;
  }

  void add_stream(const stream& added) {
    if (stream_count_ == most_streams) fail_too_many();
    streams_[stream_count_++] = added;
    add({nullptr, 0});
  }

  [[noreturn]] static void fail_too_many() {
    fail<unsupported>(
        "one call can use $0 buffers and $1 values. Put constants into a vector and capture that.",
        {most_streams, most_entries});
  }

  std::array<entry, most_entries> entries_;
  std::array<stream, most_streams> streams_;
  std::size_t entry_count_ = 0;
  std::size_t stream_count_ = 0;
  std::uint64_t variant_ = 0;
  std::uint64_t count_ = 0;
  access use_ = access::read;
};

}  // namespace upsweep::detail
