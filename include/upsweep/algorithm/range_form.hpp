// Lets an algorithm take a range in place of its first two iterators.
#pragma once

#include <upsweep/iterator/usage.hpp>
#include <utility>

namespace upsweep::detail {

/// In `sort(array, array + n)`, the array is an iterator.
template <class... Arguments>
inline constexpr bool starts_with_pointers = false;
template <class T, std::size_t N, class Last, class... Rest>
inline constexpr bool starts_with_pointers<T (&)[N], Last, Rest...> =
    std::is_same_v<std::remove_cvref_t<Last>, T*>;

}  // namespace upsweep::detail

/// Goes after all iterator forms of `name`.
#define UPSWEEP_RANGE_FORM(name)                                                     \
  template <any_range Range, class... Rest,                                          \
            class = std::enable_if_t<!detail::starts_with_pointers<Range, Rest...>>> \
  auto name(Range&& range, Rest&&... rest)                                           \
      ->decltype(upsweep::name(std::ranges::begin(range), std::ranges::end(range),   \
                               std::forward<Rest>(rest)...)) {                       \
    return upsweep::name(std::ranges::begin(range), std::ranges::end(range),         \
                         std::forward<Rest>(rest)...);                               \
  }

/// The same for an algorithm that takes `first, middle, last`: the range comes before the middle.
#define UPSWEEP_MIDDLE_RANGE_FORM(name)                                                       \
  template <any_range Range, class... Rest>                                                   \
  auto name(Range&& range, const decltype(std::ranges::begin(range))& middle, Rest&&... rest) \
      ->decltype(upsweep::name(std::ranges::begin(range), middle, std::ranges::end(range),    \
                               std::forward<Rest>(rest)...)) {                                \
    return upsweep::name(std::ranges::begin(range), middle, std::ranges::end(range),          \
                         std::forward<Rest>(rest)...);                                        \
  }
