// What all distributions share.
#pragma once

#include <upsweep/functional/formula.hpp>
#include <upsweep/kernel/distributions.hpp>
#include <upsweep/random/philox.hpp>
#include <upsweep/skeleton/host_result.hpp>

namespace upsweep {

/// The values that `distribution` draws from where the engine stands. Each depends only on its
/// position, and the engine does not move. `queue` tells a discrete distribution's context.
///
///     auto noise = make_random_iterator(normal_distribution<float>(), philox(42));
///     transform(x, noise, y.begin(), _1 + 0.1f * _2);
template <class Distribution>
requires requires { typename Distribution::word_type; }
auto make_random_iterator(const Distribution& distribution, const philox& engine,
                          queue_ref queue = {}) {
  return detail::applying(distribution.of_word(queue),
                          engine.words<typename Distribution::word_type>());
}

namespace detail {

template <class T>
concept real_result = std::same_as<T, float> || std::same_as<T, double>;

template <class T>
concept integer_result = std::integral<T> && !std::same_as<T, bool> && sizeof(T) <= 8;

template <real_result T>
constexpr bool is_finite(T value) {
  return std::numeric_limits<T>::lowest() <= value && value <= std::numeric_limits<T>::max();
}

/// `Derived` has `of_word(queue)`, the device function that makes a `Result` of a random `Word`.
template <class Derived, class Result, class Word>
class distribution {
 public:
  using result_type = Result;
  using word_type = Word;

  /// The engine's outputs that each value takes.
  static constexpr std::uint64_t outputs_per_value = philox_iterator<Word>::words_each;

  /// Fills the range, and moves the engine past what that took. The call only enqueues.
  template <device_output Out>
  void generate(const Out& first, const Out& last, philox& engine, queue_ref queue = {}) const {
    const std::uint64_t n = length_of(first, last);
    if (n == 0) return;
    const command_queue chosen = skeleton::queue_of(engine.words<Word>(), n, queue, first);
    const auto values =
        upsweep::make_random_iterator(static_cast<const Derived&>(*this), engine, chosen);
    skeleton::map(values, n, first, chosen);
    engine.discard(n * outputs_per_value);
  }

  template <any_range Range>
  void generate(Range&& range, philox& engine, queue_ref queue = {}) const {
    generate(std::ranges::begin(range), std::ranges::end(range), engine, queue);
  }
};

/// A word with as many bits as `T`.
template <class T>
using word_like = std::conditional_t<sizeof(T) == 4, cl_uint, cl_ulong>;

}  // namespace detail
}  // namespace upsweep
