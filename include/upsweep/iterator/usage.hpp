// Tells what is wrong with a call that fits no form of an algorithm or an iterator adaptor.
#pragma once

#include <upsweep/iterator/concepts.hpp>

namespace upsweep::detail::usage {

/// What an algorithm allows or needs, as far as that decides whether an argument is a mistake.
enum trait : std::uint8_t { in_place = 1, host_memory = 2, later_ranges = 4, is_first = 8 };

// Each check returns `auto`, so that it fails at the call, before the uses of the call's result.

template <class It>
constexpr auto refuse_host_memory() {
  if constexpr (!std::input_iterator<It>) {
    static_assert(sizeof(It) == 0,
                  "upsweep: a device cannot write through a back_inserter or a stream iterator. "
                  "Write to an upsweep::vector of the right size, then call upsweep::to_host.");
  } else if constexpr (!std::contiguous_iterator<It>) {
    static_assert(sizeof(It) == 0,
                  "upsweep: a device cannot follow the iterators of a list, map, deque or std "
                  "view. Copy the elements into an upsweep::vector, and pass that.");
  } else if constexpr (device_value<std::iter_value_t<It>>) {
    static_assert(sizeof(It) == 0,
                  "upsweep: this call needs device memory, but was given the host's. Copy that "
                  "into an upsweep::vector, and bring results back with upsweep::to_host.");
  } else {
    check_element<std::iter_value_t<It>>();
  }
}

template <class T>
struct iterator_of : std::decay<T> {};
template <any_range T>
struct iterator_of<T> : std::type_identity<std::ranges::iterator_t<T>> {};

/// Fails the build if a `T` cannot be right, whatever the other arguments are.
template <class T, unsigned Traits>
constexpr auto check_argument() {
  using It = typename iterator_of<T>::type;
  constexpr bool leads = (Traits & is_first) != 0;
  if constexpr (host_iterator<It> && (Traits & host_memory) == 0) {
    // A later pointer may be where a result goes.
    if constexpr (leads || !std::is_pointer_v<T>) usage::refuse_host_memory<It>();
  } else if constexpr (leads) {
    static_assert(host_iterator<It> || device_side<It>,
                  "upsweep: the first argument is a range or an iterator. There are no execution "
                  "policies; to choose a device, pass its command_queue last.");
    static_assert((Traits & in_place) == 0 || !device_iterator<It> || device_output<It>,
                  "upsweep: this call writes a range that is const or computed. Remove the const, "
                  "or copy the range into an upsweep::vector.");
  } else {
    static_assert(
        !any_range<T> || (Traits & later_ranges) != 0,
        "upsweep: only the first range can be passed whole. For another, pass y.begin().");
  }
  return true;
}

/// Takes anything, but by a conversion, which makes it the worst match that there is.
template <unsigned Traits>
struct any {
  using first = any<Traits | is_first>;

  any() = default;
  template <class T>  // NOLINTNEXTLINE(bugprone-forwarding-reference-overload)
  any(T&& /*argument*/) noexcept(usage::check_argument<std::remove_reference_t<T>, Traits>()) {}
};

// The kinds of algorithm, each with the advice that follows its form.
using reads = any<0>;
#define UPSWEEP_DETAIL_ADVICE_reads ""
using writes = any<0>;
#define UPSWEEP_DETAIL_ADVICE_writes " An output is y.begin(), of a vector that is not const."
using changes = any<in_place>;
#define UPSWEEP_DETAIL_ADVICE_changes ""
using transfers = any<host_memory>;
#define UPSWEEP_DETAIL_ADVICE_transfers " One side must be on the device, and the output not const."
using writes_by_ranges = any<later_ranges>;
#define UPSWEEP_DETAIL_ADVICE_writes_by_ranges UPSWEEP_DETAIL_ADVICE_writes
using changes_by_ranges = any<in_place | later_ranges>;
#define UPSWEEP_DETAIL_ADVICE_changes_by_ranges ""
using adapts = any<later_ranges>;
#define UPSWEEP_DETAIL_ADVICE_adapts " It takes iterators, not ranges."
using takes_views = any<later_ranges>;
#define UPSWEEP_DETAIL_ADVICE_takes_views " Make each view with nd::view(x, shape)."

/// The result of a mistaken call. Its usual uses compile, so that they add no errors.
struct no_result {
  template <class T>
  operator T() const;
  no_result operator*() const;
  bool operator==(const auto& other) const;
  std::ptrdiff_t operator-(const auto& other) const;
  template <class Stream>
  friend Stream& operator<<(Stream& stream, no_result /*result*/) {
    return stream;
  }
};

/// Fails the build for a call whose first range is on the host, where the others may be too.
template <template <class> class Usage, class... Rest>
auto refuse_host_call(const Rest&... /*rest*/) {
  static_assert(
      (usage::check_argument < Rest, std::contiguous_iterator<Rest> ? host_memory : 0 > () && ...));
  static_assert(sizeof(Usage<char>) != 0);
  return no_result();
}

}  // namespace upsweep::detail::usage

/// Goes after all forms of `name`, where their own constraints cannot see it. It loses to any
/// function that takes an argument without a conversion, and to any call with template arguments.
/// Where it wins, it only fails the build.
#define UPSWEEP_USAGE(name, kind, form)                                                     \
  namespace usage_detail {                                                                  \
  template <class Never>                                                                    \
  struct name {                                                                             \
    static_assert(sizeof(Never) == 0,                                                       \
                  "upsweep: call it as " #name "(" form ")." UPSWEEP_DETAIL_ADVICE_##kind); \
  };                                                                                        \
  }                                                                                         \
  template <int&..., class Never = char>                                                    \
  detail::usage::no_result name(                                                            \
      detail::usage::kind::first, detail::usage::kind = {}, detail::usage::kind = {},       \
      detail::usage::kind = {}, detail::usage::kind = {}, detail::usage::kind = {},         \
      detail::usage::kind = {}, detail::usage::kind = {}, detail::usage::kind = {},         \
      detail::usage::kind = {}, usage_detail::name<Never> = {});
