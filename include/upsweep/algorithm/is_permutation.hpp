// Whether two ranges have the same elements, in any order.
#pragma once

#include <upsweep/algorithm/equal.hpp>
#include <upsweep/algorithm/sort.hpp>
#include <upsweep/iterator/constant_iterator.hpp>
#include <upsweep/iterator/routine.hpp>
#include <upsweep/skeleton/map.hpp>

namespace upsweep {
namespace detail {
namespace kernels {

/// Whether an element of `$1` has no matches in `$2` by `$4`, or not as many as in `$1` by `$3`.
/// Both have `$5` elements.
inline constexpr std::string_view imbalance = R"CL(
INLINE $0_t $0_at(const env_t* env, ulong i) {
  const $1_t element = $1_at(env, i);
  ulong here = 0, there = 0;
  for (ulong j = 0; j < $5; ++j) {
    here += $3(env, element, $1_at(env, j));
    there += $4(env, element, $2_at(env, j));
  }
  return there == 0 || here != there;
}
)CL";

}  // namespace kernels

/// Whether the library's order puts equal `T`s side by side.
template <class T>
inline constexpr bool has_order = number<T>;
template <class... Ts>
inline constexpr bool has_order<std::tuple<Ts...>> = (has_order<Ts> && ...);
template <class First, class Second>
inline constexpr bool has_order<std::pair<First, Second>> = has_order<std::tuple<First, Second>>;

/// The type in which a `Comparison` of an `A` and a `B` is plain equality, or else void.
template <class Comparison, class A, class B>
struct equality_in : std::type_identity<void> {};
template <bool P, bool Q, class A, class B>
struct equality_in<node<equal_to_op, argument<0, P>, argument<1, Q>>, A, B>
    : std::type_identity<shared_t<A, B>> {};
template <class T, bool P, bool Q, class A, class B>
struct equality_in<node<typed_op<T, equal_to_op>, argument<0, P>, argument<1, Q>>, A, B>
    : std::type_identity<T> {};

template <class T, class In, class Second>
void find_sorted_mismatch(const In& first, const Second& second, std::uint64_t n,
                          skeleton::answer& found) {
  const command_queue& queue = found.queue_for(n, first, second);
  const temporary first_room(queue.state(), n, sizeof(T));
  const temporary second_room(queue.state(), n, sizeof(T));
  const auto sorted = [&](const auto& from, const temporary& room) {
    buffer_iterator<T> copy(room.memory(), 0);
    skeleton::map(from, n, copy, queue);
    upsweep::sort(copy, after(copy, n), queue);
    return copy;
  };
  const buffer_iterator<T> ours = sorted(first, first_room);
  detail::first_where(_1 != _2, n, found, ours, sorted(second, second_room));
}

template <class In, class Second, class Comparison>
void find_imbalance(const In& first, const Second& second, std::uint64_t n,
                    const Comparison& matches, skeleton::answer& found) {
  using element = value_of<In>;
  const auto differs = routine<kernels::imbalance, bool>(
      side_range<In>{first, n}, side_range<Second>{second, n},
      hook_for<bool, element, element>(matches), hook_for<bool, element, value_of<Second>>(matches),
      number_part{n});
  skeleton::find(constant_iterator<cl_uchar>(1), n, found, differs);
}

}  // namespace detail

/// Numbers, and pairs and tuples of them, are compared by sorting a copy of each range. Other
/// types, and a `matches` other than `==`, take time that is quadratic in what follows the ranges'
/// common prefix, as in `std`: for long ranges, sort both by a key and call `equal`. A NaN matches
/// nothing.
///
///     1 2 2 3 is a permutation of 2 3 1 2, and not of 1 2 3 3
template <device_iterator In, device_iterator Second, device_function Equal, ending... End>
auto is_permutation(const In& first, const In& last, const Second& second, const Equal& matches,
                    const End&... end) {
  detail::reply reply(detail::yes_or_no, end...);
  const std::uint64_t length = detail::length_of(first, last);
  if (reply.waits()) detail::first_where(!detail::trace<2>(matches), length, reply, first, second);
  const In ours = detail::after(first, reply[0]);
  const Second theirs = detail::after(second, reply[0]);
  const std::uint64_t n = length - reply[0];
  reply.set(0);
  using compared = typename detail::equality_in<detail::traced<2, Equal>, detail::value_of<In>,
                                                detail::value_of<Second>>::type;
  if constexpr (detail::has_order<compared>) {
    if (n > 0) detail::find_sorted_mismatch<compared>(ours, theirs, n, reply);
  } else {
    detail::find_imbalance(ours, theirs, n, detail::trace<2>(matches), reply);
  }
  return reply.truth([=](auto at) { return at == n; });
}

template <device_iterator In, device_iterator Second, ending... End>
auto is_permutation(const In& first, const In& last, const Second& second, const End&... end) {
  return upsweep::is_permutation(first, last, second, equal_to<>{}, end...);
}

/// Ranges of different lengths are not permutations of each other.
template <device_iterator In, device_iterator Second, device_function Equal, ending... End>
auto is_permutation(const In& first, const In& last, const Second& second,
                    const Second& second_last, const Equal& matches, const End&... end) {
  if (detail::length_of(first, last) != detail::length_of(second, second_last)) {
    return detail::reply_no(end...);
  }
  return upsweep::is_permutation(first, last, second, matches, end...);
}

template <device_iterator In, device_iterator Second, ending... End>
auto is_permutation(const In& first, const In& last, const Second& second,
                    const Second& second_last, const End&... end) {
  return upsweep::is_permutation(first, last, second, second_last, equal_to<>{}, end...);
}

UPSWEEP_RANGE_FORM(is_permutation)
UPSWEEP_USAGE(is_permutation, reads, "first, last, second[, second_last][, equal]")

}  // namespace upsweep
