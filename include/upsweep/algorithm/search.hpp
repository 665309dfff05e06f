// Finds the first occurrence of one range in another.
#pragma once

#include <upsweep/algorithm/find_if.hpp>
#include <upsweep/iterator/lookup.hpp>
#include <upsweep/iterator/routine.hpp>
#include <upsweep/kernel/routines.hpp>

namespace upsweep {

namespace detail {

/// Answers where the `m` elements of `pattern`, at least one, first occur among the `n` of `text`,
/// or else with a position past `n - m`.
///
/// Two of the pattern's elements rule out most positions at memory's speed. One work-item checks
/// each of the others, but only to some depth; the whole device then checks the first that passes.
/// That step needs the host, so a call that does not wait has no such depth.
template <class Text, class Pattern, class Equal>
void first_occurrence(const Text& text, std::uint64_t n, const Pattern& pattern, std::uint64_t m,
                      bool is_uniform, const Equal& equal, skeleton::answer& found) {
  const auto matches = trace<2>(equal);
  std::uint64_t depth = found.waits() ? std::min<std::uint64_t>(m, 256) : m;
  std::uint64_t probe = m - 1;
  for (std::uint64_t start = 0; m <= n - start; depth = std::min(m, 2 * depth)) {
    const Text rest = after(text, start);
    const std::uint64_t places = n - start - m + 1;
    const auto may_match = compose(matches, _1, element_of(pattern)) &&
                           compose(matches, _2, element_of(after(pattern, probe)));
    const auto starts_well = routine<kernels::occurrence, bool>(
        side_range<Text>{rest, n - start}, side_range<Pattern>{pattern, m},
        hook_for<bool, value_of<Text>, value_of<Pattern>>(matches), number_part{depth},
        number_part{is_uniform});
    skeleton::find(applying(may_match, rest, after(rest, probe)), places, found, starts_well);
    if (!found.waits()) return;
    const std::uint64_t place = found[0];
    if (place == places) break;
    if (depth < m) first_where(!matches, m, found, after(rest, place), pattern);
    probe = depth < m ? found[0] : m;
    if (probe == m) return found.set(start + place);
    start += place + 1 + (is_uniform ? probe : 0);
  }
  found.set(n);
}

/// The same as a position, which is `n` if there is none, and 0 for an empty pattern.
template <class Text, class Pattern, class Equal, class... End>
auto search_for(const Text& text, std::uint64_t n, const Pattern& pattern, std::uint64_t m,
                bool is_uniform, const Equal& equal, const End&... end) {
  reply reply(n, end...);
  if (m > 0) detail::first_occurrence(text, n, pattern, m, is_uniform, equal, reply);
  return reply.position(text, [=](auto at) { return upsweep::select(m <= n - at, at, n); });
}

}  // namespace detail

/// Returns `last` if there is none, and `first` for an empty pattern.
template <device_iterator In, device_iterator Pattern, device_function Equal, ending... End>
auto search(const In& first, const In& last, const Pattern& pattern_first,
            const Pattern& pattern_last, const Equal& equal, const End&... end) {
  return detail::search_for(first, detail::length_of(first, last), pattern_first,
                            detail::length_of(pattern_first, pattern_last), false, equal, end...);
}

template <device_iterator In, device_iterator Pattern, ending... End>
auto search(const In& first, const In& last, const Pattern& pattern_first,
            const Pattern& pattern_last, const End&... end) {
  return upsweep::search(first, last, pattern_first, pattern_last, equal_to<>{}, end...);
}

UPSWEEP_RANGE_FORM(search)
UPSWEEP_USAGE(search, reads, "first, last, pattern_first, pattern_last[, equal]")

}  // namespace upsweep
