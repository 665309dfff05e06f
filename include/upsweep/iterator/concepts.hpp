// What algorithms ask of iterators and ranges.
#pragma once

#include <cstdint>
#include <iterator>
#include <limits>
#include <upsweep/codegen/range_hooks.hpp>
#include <upsweep/core/command_queue.hpp>
#include <upsweep/functional/operators.hpp>

namespace upsweep {

/// An iterator that kernels can read: a container's, or a fancy one. `emit_load` gives its element
/// in OpenCL C, and `bind` the arguments that this needs.
template <class It>
concept device_iterator = requires(const It& it, detail::range_hooks& hooks) {
  it.emit_load(hooks);
};

/// An iterator that kernels can write.
template <class It>
concept device_output = requires(const It& it, detail::range_hooks& hooks,
                                 detail::typed_term<int> value) {
  it.emit_store(hooks, value);
};

/// An iterator that kernels can read and write.
template <class It>
concept mutable_iterator = device_iterator<It> && device_output<It>;

/// An iterator that kernels can neither read nor write.
template <class It>
concept host_iterator =
    std::input_or_output_iterator<It> && !device_iterator<It> && !device_output<It>;

/// Anything with a `begin` and an `end`.
template <class R>
concept any_range = requires(R& range) {
  std::ranges::begin(range);
  std::ranges::end(range);
};

/// A value for the device, a `scalar`, or an element of a vector, which stands for its value.
template <class T>
concept value_argument = device_value<T> || detail::device_scalar<T> || detail::element_proxy<T>;

namespace detail {

/// What `into` makes.
template <class Target>
struct destination {
  Target target;
};

template <class T>
inline constexpr bool is_destination = false;
template <class Target>
inline constexpr bool is_destination<destination<Target>> = true;

}  // namespace detail

/// What may end the arguments of a call that returns a position or a bool: `into(target)`, then a
/// queue. Both are optional.
template <class T>
concept ending = detail::is_destination<T> || std::is_convertible_v<T, queue_ref>;

/// Something that may be a device function: it is no `ending`, iterator, range or plain value.
/// Whether it fits is told by a `static_assert`, which can say what to do about it.
template <class F>
concept device_function = !ending<F> && !value_argument<F> && !std::input_or_output_iterator<F> &&
                          !device_output<F> && !any_range<F>;

namespace detail {

template <class It>
concept device_side = device_iterator<It> || device_output<It>;

template <class It>
using value_of = typename It::value_type;

/// The type in which a `Value` is handed to an `Out`.
template <class Value, class Out>
using element_for = std::conditional_t<device_value<value_of<Out>>, value_of<Out>, Value>;

/// The same, for a `Value` that the device must convert.
template <class Value, class Out>
using stored_t = std::conditional_t<device_value<value_of<Out>>,
                                    typename converted<Value, value_of<Out>>::type, Value>;

template <class A, class B, class Out>
auto either_type() {
  if constexpr (device_value<value_of<Out>>) {
    return std::type_identity<value_of<Out>>{};
  } else {
    return shared_type<A, B>();
  }
}

/// The type in which an `Out` is handed values that are sometimes `A`s and sometimes `B`s.
template <class A, class B, class Out>
using either_for = typename decltype(either_type<A, B, Out>())::type;

/// A `value_argument` on the host.
template <class T>
auto plain(const T& value) {
  if constexpr (element_proxy<T> || device_scalar<T>) {
    return value.read();
  } else {
    return value;
  }
}
template <class T>
using plain_t = decltype(plain(std::declval<const T&>()));

/// A `value_argument` as a `To`. A scalar stays on the device.
template <class To, class T>
auto value_as(const T& value) {
  if constexpr (device_scalar<T>) {
    return upsweep::cast<To>(value);
  } else {
    return static_cast<To>(detail::plain(value));
  }
}

/// Where a reduction can put its value: a device iterator, a pointer to a host value or `scalar`,
/// or `into` one of those on the device.
template <class T>
concept result_target = device_output<T> || host_iterator<T> || is_destination<T>;

template <class T>
concept scalar_address = requires(T address) {
  address->as_target();
};

/// A `result_target` on the device, which needs no wait.
template <class T>
concept device_target = device_output<T> || scalar_address<T> || is_destination<T>;

/// Each of those becomes a device iterator.
template <result_target Result>
auto target_of(Result result) {
  if constexpr (scalar_address<Result>) {
    return result->as_target();
  } else if constexpr (is_destination<Result>) {
    return result.target;
  } else {
    return result;
  }
}

/// Whether a range's length can be found without using the range up.
template <class It, class End>
concept measurable = std::sized_sentinel_for<End, It> || std::forward_iterator<It>;

/// The number of elements in `[first, last)`.
template <class It, class End>
std::uint64_t length_of(const It& first, const End& last) {
  std::int64_t count = 0;
  if constexpr (requires { last - first; }) {
    count = static_cast<std::int64_t>(last - first);
  } else {
    count = static_cast<std::int64_t>(std::ranges::distance(first, last));
  }
  if (count < 0) {
    fail<invalid_argument>("the range ends $0 elements before it begins: swap `first` and `last`",
                           {-count});
  }
  return static_cast<std::uint64_t>(count);
}

inline std::size_t checked_index(std::size_t index, std::size_t size) {
  if (index >= size)
    fail<out_of_range>("there is no element $0 in a container of $1", {index, size});
  return index;
}

/// Throws unless a `T` holds every integer up to `most`. Of a pair, both members must.
template <class T>
void check_holds(std::uint64_t most) {
  if constexpr (is_tuple<T>) {
    check_holds<std::tuple_element_t<0, T>>(most);
    check_holds<std::tuple_element_t<std::tuple_size_v<T> - 1, T>>(most);
  } else if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, half>) {
    constexpr int bits = std::is_same_v<T, half> ? 11 : std::numeric_limits<T>::digits;
    if (bits < 64 && most >> bits % 64 != 0) {
      fail<invalid_argument>("positions or counts up to $0 do not fit a $1. Use a wider output.",
                             {most, std::is_same_v<T, bool> ? "bool" : type_name<T>()});
    }
  }
}

/// Throws if `result` is an `into` whose target cannot hold a count of `n` elements.
template <class Result>
void check_counter(const Result& result, std::uint64_t n) {
  if constexpr (is_destination<Result>) check_holds<value_of<decltype(result.target)>>(n);
}

/// Throws unless an `Out` can hold the positions of `n` elements, at least one.
template <class Out>
void require_positions(std::uint64_t n) {
  using index = element_for<std::uint64_t, Out>;
  static_assert(std::is_integral_v<index>,
                "upsweep: this output gets positions, which are integers");
  check_holds<index>(n - 1);
}

/// As in `std`, a count below zero is none.
inline std::uint64_t count_of(std::integral auto count) {
  return count > 0 ? static_cast<std::uint64_t>(count) : 0;
}

}  // namespace detail
}  // namespace upsweep
