// Sorts by comparison.
#include "support/sorting.hpp"

namespace {

/// From one tile to many, with odd and even numbers of passes and runs that lack a partner.
std::vector<std::size_t> tile_boundaries(std::size_t item_bytes) {
  if (on_simulator()) return {50, 2'701};
  const auto long_sort = item_bytes > 4 ? &us::tuning::wide_merge_sort : &us::tuning::tile_sort;
  auto sizes = around_tiles(long_sort, item_bytes, {1, 2, 3, 4, 5, 9});
  if (us::get_tuning(us::system::default_queue()).serial) return sizes;
  const auto in_short = around_tiles(&us::tuning::short_sort, item_bytes, {1, 2, 3, 4, 5});
  const auto in_long = around_tiles(long_sort, item_bytes, {on_gpu() ? 1025U : 65U});
  sizes.insert(sizes.end(), in_short.begin(), in_short.end());
  sizes.insert(sizes.end(), in_long.begin(), in_long.end());
  return sizes;
}

testing::AssertionResult sorts_tagged(const std::vector<uint_>& keys, std::size_t offset) {
  const auto values = tagged(converted<int>(keys));
  const guarded<ulong_> range(values, values.size(), offset);
  us::sort(range, comparing(comparison::by_key));
  return is_in_order(range.values(), values, stable_order(keys));
}

TEST(MergeSort, AroundEachTile) {
  for (const std::size_t n : tile_boundaries(8)) {
    ASSERT_TRUE(sorts_tagged(random_below<uint_>(n, n / 3), n % 3)) << n;
  }
}

TEST(MergeSort, AtEachSize) {
  for (const placement& where : placements(5'000)) {
    ASSERT_TRUE(sorts_tagged(random_below<uint_>(where.size, 50), where.input_offset)) << where;
  }
}

TEST(MergeSort, EachShape) {
  for (const shape& each : common_shapes) {
    EXPECT_TRUE(sorts_tagged(keys_of<uint_>(each, 50'003), 1)) << each.name;
  }
}

TEST(MergeSort, ByKeyAroundEachTile) {
  const auto in_threes = [](auto a, auto b) { return !(a / 3 <= b / 3); };
  for (const std::size_t n : tile_boundaries(8)) {
    const auto keys = random_below<uint_>(n, n);
    const guarded<uint_> x(keys, n, n % 3), y(positions(n), n, 1);
    us::sort_by_key(x, y.begin(), in_threes);
    const auto order =
        stable_order(mapped<uint_>(keys, [](uint_ key) { return key / 3; }), std::greater<>{});
    ASSERT_TRUE(is_in_order(x.values(), keys, order)) << n;
    ASSERT_TRUE(begins(y.values(), order)) << n;
  }
}

TEST(MergeSort, LargeItems) {
  for (const std::size_t n : {2, 129, 1'000, 20'011}) {
    const auto keys = random_below(n, 100);
    const auto values = bundled(keys);
    const guarded<bundle> range(values, n, 1);
    us::sort(range, bundle_less(range.begin()));
    ASSERT_TRUE(is_in_order(range.values(), values, stable_order(keys))) << n;
  }
}

TEST(MergeSort, ABrokenOrderLosesNothing) {
  for (const std::size_t n : tile_boundaries(8)) {
    const auto values = tagged_floats(n);
    for (const comparison broken : broken_comparisons) {
      const guarded<ulong_> range(values, n, n % 3);
      us::sort(range, comparing(broken));
      ASSERT_TRUE(is_permutation_of(range.values(), values))
          << "comparison " << static_cast<int>(broken) << ", " << n;
    }
  }
}

auto cost_at(std::size_t n) {
  const guarded<ulong_> range(random_values<ulong_>(n), n, n % 7);
  return cost_of([&] { us::sort(range, comparing(comparison::by_key)); });
}

TEST(MergeSort, NewSizesAndOffsetsBuildNothing) {
  cost_at(2);
  for (std::size_t n = 3; n < 600'000; n = 3 * n + 1) EXPECT_EQ(cost_at(n).source_builds, 0U) << n;
}

TEST(MergeSort, ASmallInputIsOneLaunch) {
  for (const std::size_t n : {0, 1}) EXPECT_EQ(cost_at(n).kernel_launches, 0U) << n;
  for (const std::size_t n : {2, 100, 256}) EXPECT_EQ(cost_at(n).kernel_launches, 1U) << n;
}

}  // namespace
