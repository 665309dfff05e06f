// Sorts each segment of a range in place, stably.
#pragma once

#include <upsweep/skeleton/sort.hpp>

namespace upsweep::detail::skeleton {

/// A mutable iterator, or a range of them, whose end then bounds the segments.
template <class Keys>
concept segmented_keys = mutable_iterator<std::remove_cvref_t<Keys>> ||
    (any_range<Keys>&& mutable_iterator<std::ranges::iterator_t<Keys>>);

template <class Keys>
auto start_of(Keys& keys) {
  if constexpr (any_range<Keys>) {
    return std::ranges::begin(keys);
  } else {
    return keys;
  }
}

template <class Keys>
std::uint64_t length_bound(Keys& keys) {
  if constexpr (any_range<Keys>) {
    return length_of(std::ranges::begin(keys), std::ranges::end(keys));
  } else {
    return arguments().open_range(keys, arguments::endless, access::read);
  }
}

/// A range of keys needs as many values. Iterators reach as far as both containers go.
template <class Keys, class Values>
std::uint64_t length_bound(Keys& keys, const Values& values) {
  return any_range<Keys> ? length_bound(keys) : std::min(length_bound(keys), length_bound(values));
}

/// The offsets are on the device, so only `most`, the items that exist, bounds the work here.
template <class It, class Offsets, class Compare, class Projection>
void segmented_sort(const It& first, std::uint64_t most, const Offsets& offsets,
                    const Offsets& offsets_last, const Compare& compare,
                    const Projection& projection, queue_ref queue) {
  static_assert(std::is_integral_v<value_of<Offsets>>, "upsweep: offsets must be integers");
  const std::uint64_t bounds = length_of(offsets, offsets_last);
  if (bounds < 2) return;
  if (most == arguments::endless) {
    fail<invalid_argument>(
        "the keys' iterator has no end to bound the segments. Pass the keys as a range.");
  }
  with_sort_order<value_of<It>>(compare, projection, [&]<class Order>(const Order& order) {
    const sort_job<It, Order> job{first, order};
    const cl_ulong segment_start = 0;
    arguments bound;
    job.bind(bound, most);
    bound.range(offsets, bounds, access::look_around);
    bound.value(segment_start);
    const auto define = [&](program_text& program) {
      job.define(program);
      define_reader<cl_long>(program, "offsets", offsets);
      program.constant("SEGMENT_START", program.member_argument(type_of<cl_ulong>()));
    };
    if (most > 1) run_sort(bound, most, bounds - 1, job.traits, define, queue);
  });
}

}  // namespace upsweep::detail::skeleton
