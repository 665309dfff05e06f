// The engine of random numbers.
#pragma once

#include <array>
#include <upsweep/iterator/transform_iterator.hpp>
#include <upsweep/random/philox_iterator.hpp>
#include <upsweep/skeleton/map.hpp>

namespace upsweep {

/// Philox4x32-10, with the outputs of C++26's `std::philox4x32`. Each output is a function of the
/// seed, the stream and its offset, so the state is a few words on the host and a jump is free.
/// It also serves `<random>`'s distributions, on the host.
///
///     philox engine(42);
///     engine.generate(bits);
class philox {
 public:
  using result_type = std::uint32_t;
  static constexpr std::uint64_t default_seed = 20111115;

  philox() : philox(default_seed) {}
  explicit philox(std::uint64_t seed, std::uint64_t stream = 0, std::uint64_t offset = 0)
      : state_{seed, {0, stream}} {
    discard(offset);
  }
  /// Boost.Compute's form. An engine belongs to no queue, so here and below, that is not used.
  explicit philox(const command_queue& /*queue*/, std::uint64_t seed = default_seed)
      : philox(seed) {}

  /// Goes to the start of this seed's stream 0.
  void seed(std::uint64_t value = default_seed, queue_ref /*queue*/ = {}) { *this = philox(value); }
  void seed(const command_queue& /*queue*/) { seed(); }

  /// Goes to the start of a block. As in `std`, the most significant word comes first.
  void set_counter(const std::array<result_type, 4>& words) {
    const auto joined = [&](int i) { return std::uint64_t{words[i]} << 32 | words[i + 1]; };
    state_ = {state_.key, {joined(2), joined(0)}};
  }

  void discard(std::uint64_t count, queue_ref /*queue*/ = {}) {
    const std::uint64_t skip = state_.skip + count % 4;
    state_.counter.x += count / 4 + skip / 4;
    state_.skip = static_cast<std::int64_t>(skip % 4);
  }

  /// With these three, the constructor makes an equal engine.
  std::uint64_t key() const noexcept { return state_.key; }
  std::uint64_t stream() const noexcept { return state_.counter.y; }
  std::uint64_t offset() const noexcept { return 4 * state_.counter.x + state_.skip; }

  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return UINT32_MAX; }

  /// The next output, computed on the host.
  result_type operator()() {
    const result_type next = block()[state_.skip];
    discard(1);
    return next;
  }

  /// Writes `function` of each of the next outputs, and goes past them. The call only enqueues.
  template <device_output Out, device_function Function>
  void generate(const Out& first, const Out& last, const Function& function, queue_ref queue = {}) {
    const std::uint64_t n = detail::length_of(first, last);
    detail::skeleton::map(detail::applying(function, words<result_type>()), n, first, queue);
    discard(n);
  }
  template <device_output Out>
  void generate(const Out& first, const Out& last, queue_ref queue = {}) {
    generate(first, last, _1, queue);
  }
  template <any_range Range>
  void generate(Range&& range, queue_ref queue = {}) {
    generate(std::ranges::begin(range), std::ranges::end(range), queue);
  }

  /// The outputs from here on, joined into `Word`s.
  template <class Word>
  detail::philox_iterator<Word> words() const {
    return detail::philox_iterator<Word>(state_);
  }

  bool operator==(const philox&) const = default;

 private:
  std::array<result_type, 4> block() const {
    const auto low = [](std::uint64_t x) { return static_cast<result_type>(x); };
    const auto high = [](std::uint64_t x) { return static_cast<result_type>(x >> 32); };
    const ulong2_ counter = state_.counter;
    std::array x{low(counter.x), high(counter.x), low(counter.y), high(counter.y)};
    for (result_type round = 0; round < 10; ++round) {
      const std::uint64_t first = x[0] * std::uint64_t{0xd2511f53};
      const std::uint64_t second = x[2] * std::uint64_t{0xcd9e8d57};
      x = {high(second) ^ x[1] ^ (low(state_.key) + round * 0x9e3779b9), low(second),
           high(first) ^ x[3] ^ (high(state_.key) + round * 0xbb67ae85), low(first)};
    }
    return x;
  }

  detail::philox_state state_;
};

/// Boost.Compute's name for the engine.
using default_random_engine = philox;

/// The engine's outputs from where it stands. The engine does not move.
inline auto make_random_iterator(const philox& engine) {
  return engine.words<philox::result_type>();
}

}  // namespace upsweep
