// Puts a range into a random order.
#pragma once

#include <atomic>
#include <upsweep/algorithm/shuffle_copy.hpp>

namespace upsweep {

/// As `shuffle_copy`, from a temporary copy of the range.
///
///     shuffle(x, philox(42));
template <mutable_iterator It>
void shuffle(const It& first, const It& last, philox& engine, queue_ref queue = {}) {
  upsweep::shuffle_copy(first, last, first, engine, queue);
}

template <mutable_iterator It>
void shuffle(const It& first, const It& last, philox&& engine, queue_ref queue = {}) {
  upsweep::shuffle(first, last, engine, queue);
}

UPSWEEP_RANGE_FORM(shuffle)
UPSWEEP_USAGE(shuffle, changes, "first, last, upsweep::philox(seed)")

namespace detail {
/// Counts down, away from the streams that users pick.
struct shuffle_streams {
  std::atomic<std::uint64_t> next = UINT64_MAX;
};
}  // namespace detail

/// Boost.Compute's form. Each call in a process takes another stream of the default seed.
template <mutable_iterator It>
void random_shuffle(const It& first, const It& last, queue_ref queue = {}) {
  const std::uint64_t stream = detail::immortal<detail::shuffle_streams>().next--;
  upsweep::shuffle(first, last, philox(philox::default_seed, stream), queue);
}

UPSWEEP_RANGE_FORM(random_shuffle)
UPSWEEP_USAGE(random_shuffle, changes, "first, last")

}  // namespace upsweep
