// Gathers a call's kernel arguments from its iterators and functions. This is all that a warm call
// does with them, so nothing here allocates.
#pragma once

#if defined(min) || defined(max) || defined(emit) || defined(slots)
#error "upsweep: min, max, emit or slots is a macro. Include <upsweep/upsweep.hpp> instead."
#endif

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <upsweep/codegen/stream.hpp>
#include <utility>

namespace upsweep::detail {

/// Every `bind` adds its arguments in the order in which the matching `emit` declares them.
class arguments {
 public:
  struct entry {
    const void* value;  ///< Null for the next stream.
    std::size_t bytes;
  };

  /// The length of a range that has no buffer to end it.
  static constexpr std::uint64_t endless = INT64_MAX;

  // NOLINTNEXTLINE(modernize-use-equals-default): `= default` would let `{}` clear the arrays
  arguments() {}

  /// Binds `count` elements from `first`, after checking that its containers hold them.
  template <class Iterator>
  void range(const Iterator& first, std::uint64_t count, access use) {
    walk_ = {.count = count, .use = use};
    first.bind(*this);
  }

  /// Binds as many of `most` elements as the containers hold, and returns how many that is.
  template <class Iterator>
  std::uint64_t open_range(const Iterator& first, std::uint64_t most, access use) {
    walk_ = {.count = most, .use = use, .is_open = true};
    first.bind(*this);
    return walk_.count;
  }

  /// Binds every `stride`th element of `base` for the range that is being bound.
  template <class Iterator>
  void strided(const Iterator& base, std::int64_t stride) {
    const std::int64_t outer = walk_.step;
    // A step that overflows is past every container's end.
    walk_.step = std::abs(stride) > INT64_MAX / std::abs(outer) ? INT64_MAX : outer * stride;
    base.bind(*this);
    walk_.step = outer;
  }

  /// Binds `count` elements that are read in any order, beside the range that is being bound.
  template <class Iterator>
  void side_range(const Iterator& first, std::uint64_t count) {
    const walk outer = walk_;
    range(first, count, access::look_around);
    walk_ = outer;
  }

  /// Binds all that follows `base` in its containers, to be read at any index, then its length.
  template <class Iterator>
  void table(const Iterator& base, access use = access::look_around, std::uint64_t route = 1) {
    const walk outer = walk_;
    walk_ = {.count = endless, .route = route, .use = use, .is_open = true};
    base.bind(*this);
    own(walk_.count);
    walk_ = outer;
  }

  /// Binds `elements[indices[i]]` for the range that is being bound.
  template <class Elements, class Indices>
  void permuted(const Elements& elements, const Indices& indices) {
    static char type_of_indices = 0;
    const access use = walk_.use;
    const std::size_t entries_before = entry_count_;
    const std::size_t streams_before = stream_count_;
    // The route must not depend on what was bound earlier, or a range would differ from itself.
    const std::uint64_t earlier = std::exchange(variant_, 0);
    if (use == access::write || use == access::result) walk_.use = access::read;
    indices.bind(*this);
    walk_.use = use;
    const std::uint64_t route = route_since(entries_before, streams_before, &type_of_indices);
    variant_ = mixed(earlier, variant_);
    table(elements, use, route);
  }

  /// Checks that the range that is being bound stays within a view of `size` elements.
  void within_view(std::int64_t position, std::uint64_t size, bool may_repeat) {
    const std::uint64_t room = room_in(size, position, walk_.step);
    if (walk_.is_open) walk_.count = std::min(walk_.count, room);
    if (walk_.count > room) {
      fail<invalid_argument>("the call needs $0 elements from position $1 of a view that has $2",
                             {walk_.count, position, size});
    }
    if (may_repeat && walk_.use == access::write && walk_.count != 0) {
      fail<invalid_argument>(
          "the output view's strides let its elements coincide. Give each its own memory.");
    }
  }

  /// Binds the `span` elements from `lowest`, among which `order` places those of the range that is
  /// being bound.
  template <class Iterator, class Order>
  void laid_out(const Iterator& lowest, std::uint64_t span, const Order& order) {
    const walk outer = walk_;
    value(order);
    walk_ = {.count = outer.count != 0 ? span : 0,
             .route = route_since(entry_count_ - 1, stream_count_, nullptr),
             .use = outer.use};
    lowest.bind(*this);
    walk_ = outer;
  }

  /// `held` must live until the launch.
  template <class T>
  void value(const T& held) {
    add({&held, sizeof(T)});
  }

  /// A buffer of the range that is being bound.
  void elements(buffer_state* memory, std::int64_t first, std::size_t element_bytes) {
    stream added{memory,      first,       walk_.step,
                 walk_.count, walk_.route, static_cast<std::uint32_t>(element_bytes),
                 walk_.use};
    if (walk_.is_open) walk_.count = added.count = std::min(added.count, added.room());
    added.check_bounds();
    add_stream(added);
  }

  void capture(buffer_state* memory, std::int64_t first, std::size_t element_bytes) {
    add_stream(
        {memory, first, 1, 0, 0, static_cast<std::uint32_t>(element_bytes), access::capture});
  }

  /// Its bounds are not checked.
  void add_stream(const stream& added) {
    if (stream_count_ == most_streams) fail_too_many();
    streams_[stream_count_++] = added;
    add({nullptr, 0});
  }

  /// Tells apart kernels of one C++ type, whose source depends on something known at run time.
  void depends_on(std::uint64_t key) { variant_ = mixed(variant_, key); }

  std::uint64_t variant() const noexcept { return variant_; }
  std::span<const entry> entries() const noexcept { return {entries_.data(), entry_count_}; }
  std::span<stream> streams() noexcept { return {streams_.data(), stream_count_}; }

  /// Whether a buffer has been bound, which can then tell the call's queue.
  bool has_memory() const {
    return std::any_of(streams_.data(), streams_.data() + stream_count_,
                       [](const stream& each) { return each.memory != nullptr; });
  }

  static void check_bounds(buffer_state* memory, std::int64_t first, std::uint64_t count,
                           std::size_t element_bytes, access use) {
    stream{memory, first, 1, count, 0, static_cast<std::uint32_t>(element_bytes), use}
        .check_bounds();
  }

 private:
  static constexpr std::size_t most_entries = 256;
  static constexpr std::size_t most_streams = 48;

  /// How the range that is being bound goes through its buffers.
  struct walk {
    std::uint64_t count = 0;
    std::int64_t step = 1;
    std::uint64_t route = 0;
    access use = access::read;
    bool is_open = false;
  };

  static std::uint64_t mixed(std::uint64_t digest, std::uint64_t next) {
    constexpr std::uint64_t odd_mixer = 0x9e3779b97f4a7c15;
    return (digest ^ (digest >> 32) ^ next) * odd_mixer;
  }

  /// Equal for equal indices, so that a permuted range can be changed in place without a copy.
  std::uint64_t route_since(std::size_t entries_before, std::size_t streams_before,
                            const void* type) {
    std::uint64_t route = mixed(walk_.route, reinterpret_cast<std::uintptr_t>(type));
    route = mixed(route, static_cast<std::uint64_t>(walk_.step));
    if (type != nullptr) route = mixed(route, variant_);
    for (const entry& each : entries().subspan(entries_before)) {
      const std::string_view bytes(static_cast<const char*>(each.value), each.bytes);
      route = mixed(route, std::hash<std::string_view>{}(bytes));
    }
    for (const stream& each : streams().subspan(streams_before)) {
      route = mixed(route, reinterpret_cast<std::uintptr_t>(each.memory));
      route = mixed(route, static_cast<std::uint64_t>(each.first));
    }
    return route | 2;  // neither in order nor a plain table
  }

  void add(entry added) {
    if (entry_count_ == most_entries) fail_too_many();
    entries_[entry_count_++] = added;
  }

  void own(std::uint64_t number) {
    if (owned_count_ == most_streams) fail_too_many();
    value(owned_[owned_count_++] = number);
  }

  [[noreturn]] static void fail_too_many() {
    fail<unsupported>(
        "one call can use $0 buffers and $1 values. Split the statement, or put constants into a "
        "vector and capture that.",
        {most_streams, most_entries});
  }

  std::array<entry, most_entries> entries_;
  std::array<stream, most_streams> streams_;
  std::array<std::uint64_t, most_streams> owned_;
  std::size_t entry_count_ = 0;
  std::size_t stream_count_ = 0;
  std::size_t owned_count_ = 0;
  std::uint64_t variant_ = 0;
  walk walk_;
};

/// Throws unless the containers of `first` hold `count` elements. For calls of several launches,
/// which must fail before the first.
template <class Iterator>
void check_range(const Iterator& first, std::uint64_t count, access use) {
  arguments().range(first, count, use);
}

}  // namespace upsweep::detail
