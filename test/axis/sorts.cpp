// Sorts along an axis, against std::stable_sort of each line.
#include "support/views.hpp"

namespace {

/// Calls `place(number, source's number, source's index)` for each element of the sorted lines.
template <class Compare, class Place>
void for_sorted_lines(const axis_case& it, laid_out<int>& keys, Compare compare, Place place) {
  std::vector<std::size_t> order(it.length());
  for (std::size_t line = 0; line < it.lines(); ++line) {
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
      return compare(keys[it.element(line, a)], keys[it.element(line, b)]);
    });
    for (std::size_t k = 0; k < order.size(); ++k) {
      place(it.element(line, k), it.element(line, order[k]), order[k]);
    }
  }
}

TEST(AxisSorts, Keys) {
  for_axis_cases(small_array_size(), [](const axis_case& it, std::minstd_rand& random) {
    laid_out<int> before(random_layout(it.shape, random, false), 1), keys = before;
    for_sorted_lines(it, before, std::less<>(),
                     [&](auto to, auto from, auto) { keys[to] = before[from]; });
    nd::sort(keys.view(), it.axis);
    ASSERT_TRUE(keys.agrees());
  });
}

TEST(AxisSorts, ByKeyAndPositionsAreStable) {
  for_axis_cases(small_array_size(), [](const axis_case& it, std::minstd_rand& random) {
    laid_out<int> before(random_layout(it.shape, random, false), 1), keys = before;
    laid_out<uint_> payload(random_layout(it.shape, random, false), 2), values = payload;
    laid_out<uint_> positions(random_layout(it.shape, random, false), 3);
    for_sorted_lines(it, before, std::greater<>(), [&](auto to, auto from, auto index) {
      keys[to] = before[from];
      values[to] = payload[from];
      positions[to] = index;
    });
    nd::argsort(keys.view(), it.axis, positions.view(), std::greater<>());
    ASSERT_TRUE(positions.agrees());
    nd::sort_by_key(keys.view(), values.view(), it.axis, std::greater<>());
    ASSERT_TRUE(keys.agrees());
    ASSERT_TRUE(values.agrees());
  });
}

TEST(AxisSorts, RefuseBadViewsAndLoseNothing) {
  us::vector<int> keys{3, 2, 1, 0};
  us::vector<uint_> values(3);
  const nd::view square(keys, {2, 2});
  EXPECT_TRUE(throws<us::invalid_argument>(
      [&] { nd::sort_by_key(square, nd::view(values, {3}), 0); }, {"values", "(2, 2)"}));
  EXPECT_TRUE(throws<us::invalid_argument>(
      [&] {
        nd::sort_by_key(square, nd::view(values.begin(), {2, 2}), 0);
      },
      {"too short"}));
  EXPECT_TRUE(throws<us::invalid_argument>(
      [&] {
        nd::sort(nd::view(keys, {2, 2}, {1, 1}), 0);
      },
      {"coincide"}));
  EXPECT_TRUE(holds(keys, {3, 2, 1, 0}));
}

}  // namespace
