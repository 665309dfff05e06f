// Lets an algorithm take contiguous host ranges. Each becomes a `stream_iterator`, so the device's
// overloads serve for the host too.
#pragma once

#include <tuple>
#include <upsweep/skeleton/overlap.hpp>
#include <upsweep/stream/pipeline.hpp>

namespace upsweep::detail {

template <class It>
concept host_elements = std::contiguous_iterator<It> && device_value<std::iter_value_t<It>>;

enum class host_use : std::uint8_t {
  map,     ///< The last iterator is the output, and each chunk is a call of its own.
  pack,    ///< The same, but the output may be shorter.
  scan,    ///< The last iterator is the output. From here on, the algorithm runs the pipeline.
  by_key,  ///< A scan whose first range is its keys.
  fold,    ///< The last iterator gets the result, unless an initial value follows it.
  sort
};

/// `Args` are those between the first range and the options.
template <host_use Use, class... Args>
class host_call {
  static constexpr bool has_output = Use != host_use::fold && Use != host_use::sort;
  static constexpr std::size_t last_iterator = [] {
    std::size_t found = 0, index = 0;
    ((found = std::input_or_output_iterator<Args> || result_target<Args> ? index : found, ++index),
     ...);
    return found;
  }();
  template <std::size_t I>
  static constexpr bool is_output = (has_output && I == last_iterator);
  template <std::size_t I>
  static constexpr bool is_result = (Use == host_use::fold && I == last_iterator &&
                                     (I + 1 == sizeof...(Args) || !(value_argument<Args> || ...)));

 public:
  /// Runs `call` if the arguments fit it, and else `refuse`, which fails the build.
  template <class Call, class Refuse, class It, std::size_t... I>
  static auto run_or_refuse(std::index_sequence<I...> indices, Call call, Refuse refuse, It first,
                            std::uint64_t n, const stream_options& options, const Args&... args) {
    using streamed = stream_iterator<std::iter_value_t<It>>;
    if constexpr (std::is_invocable_v<Call, streamed, streamed,
                                      decltype(pass<I>(std::declval<pipeline&>(), args))...,
                                      command_queue>) {
      return run(indices, call, first, n, options, args...);
    } else {
      return refuse(args...);
    }
  }

 private:
  template <class Call, class It, std::size_t... I>
  static auto run(std::index_sequence<I...> /*indices*/, Call call, It first, std::uint64_t n,
                  const stream_options& options, const Args&... args) {
    arguments on_device;
    (bind<I>(on_device, args, n), ...);
    skeleton::refuse_shifted_output(on_device);
    pipeline line(options, choose_queue(queue_ref(options.queue.shared_state().get()), on_device),
                  n);
    const auto begin = open<Use == host_use::sort>(
        line, first, Use == host_use::by_key ? access::look_around : access::read);
    const std::tuple<decltype(pass<I>(line, args))...> rest{pass<I>(line, args)...};

    if constexpr (Use == host_use::map || Use == host_use::pack) {
      const auto& out = std::get<last_iterator>(rest);
      const std::uint64_t given = line.run([&](std::uint64_t done, std::uint64_t count) {
        const auto end = call(after(begin, done), after(begin, done + count),
                              from(done, std::get<I>(rest))..., line.queue());
        return length_of(after(out, done), end);
      });
      return after(std::get<last_iterator>(std::tie(args...)), given);
    } else if constexpr (has_output) {
      call(begin, after(begin, n), std::get<I>(rest)..., line.queue());
      return after(std::get<last_iterator>(std::tie(args...)), n);
    } else {
      return call(begin, after(begin, n), std::get<I>(rest)..., line.queue());
    }
  }

  /// Checks what is on the device before the first chunk, and finds its queue.
  template <std::size_t I, class T>
  static void bind(arguments& bound, const T& given, std::uint64_t n) {
    static_assert(
        Use != host_use::pack || !(I == last_iterator && result_target<T>) || host_elements<T>,
        "upsweep: copy_if from a host range writes to a host range, and returns its end");
    if constexpr (device_target<T> && is_result<I>) {
      bound.range(target_of(given), 1, access::result);
    } else if constexpr (device_side<T>) {
      bound.range(given, n, is_output<I> ? access::write : access::read);
    } else if constexpr (expression<T>) {
      given.bind(bound);
    } else if constexpr (device_function<T> && !std::is_empty_v<T>) {
      trace<(std::is_invocable_v<const T&, argument<0>> ? 1 : 2)>(given).bind(bound);
    }
  }

  template <bool IsWritten, class It>
  static auto open(pipeline& line, const It& host, access use) {
    using T = std::iter_value_t<It>;
    static_assert(!IsWritten || std::indirectly_writable<It, T>,
                  "upsweep: this call writes a host range that is const");
    const bool is_packed = Use == host_use::pack && IsWritten;
    return stream_iterator<T>(line.open(std::to_address(host), sizeof(T), use, is_packed));
  }

  template <std::size_t I, class T>
  static decltype(auto) pass(pipeline& line, const T& argument) {
    if constexpr (host_elements<T> && !is_result<I>) {
      return open<is_output<I>>(line, argument, is_output<I> ? access::write : access::read);
    } else if constexpr (value_argument<T>) {
      return plain(argument);  // it may be an element that the first chunk overwrites
    } else {
      return argument;
    }
  }

  template <class T>
  static decltype(auto) from(std::uint64_t done, const T& argument) {
    if constexpr (device_side<T>) {
      return after(argument, done);
    } else {
      return argument;
    }
  }
};

/// Takes a last queue or `stream_options` off the arguments.
template <host_use Use, class Call, class Refuse, class It, class... Rest>
auto call_on_host(Call call, Refuse refuse, It first, It last, const Rest&... rest) {
  using final = std::tuple_element_t<sizeof...(Rest), std::tuple<It, Rest...>>;
  const auto all = std::tie(rest...);
  if constexpr (std::is_same_v<final, stream_options> || std::is_convertible_v<final, queue_ref>) {
    stream_options options;
    if constexpr (std::is_same_v<final, stream_options>) {
      options = std::get<sizeof...(Rest) - 1>(all);
    } else {
      options.queue = choose_queue(std::get<sizeof...(Rest) - 1>(all), nullptr);
    }
    return [&]<std::size_t... I>(std::index_sequence<I...> indices) {
      return host_call<Use, std::tuple_element_t<I, std::tuple<Rest...>>...>::run_or_refuse(
          indices, call, refuse, first, length_of(first, last), options, std::get<I>(all)...);
    }
    (std::make_index_sequence<sizeof...(Rest) - 1>());
  } else {
    return call_on_host<Use>(call, refuse, first, last, rest..., stream_options{});
  }
}

/// An array becomes a pointer. Nothing else is copied.
template <class T>
decltype(auto) decayed(T& argument) {
  if constexpr (std::is_array_v<T>) {
    return +argument;
  } else {
    return argument;
  }
}

template <class T, class Decayed>
concept decays_to = std::is_same_v<std::decay_t<T>, Decayed>;

/// `reduce(array, &sum)` looks like `first, last`.
template <class First, class It>
It start_of(First& first, const It& last) {
  if constexpr (std::is_array_v<First>) {
    if (std::less<>{}(last, +first) || std::less<>{}(std::end(first), last)) {
      fail<invalid_argument>(
          "an array and a pointer of its type stand for `first, last`, but the pointer is outside "
          "the array. To pass the array as a range, write std::span(array).");
    }
  }
  return first;
}

}  // namespace upsweep::detail

/// Goes between the device's forms of `name` and its range form. Where an unqualified call finds
/// `std`'s algorithm too, that one is the more specialised, and wins. So nothing here may look at
/// the other arguments, whose functions may suit only the host.
#define UPSWEEP_HOST_FORM(name, use)                                              \
  namespace usage_detail {                                                        \
  template <class>                                                                \
  struct name;                                                                    \
  }                                                                               \
  template <detail::host_elements It, detail::decays_to<It> First, class... Rest> \
  auto name(First&& first, const It& last, Rest&&... rest) {                      \
    return detail::call_on_host<detail::host_use::use>(                           \
        [](const auto&... all) -> decltype(upsweep::name(all...)) {               \
          return upsweep::name(all...);                                           \
        },                                                                        \
        [](const auto&... all) {                                                  \
          return detail::usage::refuse_host_call<usage_detail::name>(all...);     \
        },                                                                        \
        detail::start_of(first, last), last, detail::decayed(rest)...);           \
  }
