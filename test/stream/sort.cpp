#include "support/sorting.hpp"
#include "support/streaming.hpp"

namespace {

/// With the smallest budget: one chunk, one merge, and two.
constexpr std::size_t sort_sizes[] = {0, 1, 999, 50'001, 400'003};

TEST(StreamSort, EachShapeWithinTheBudget) {
  for (const shape& each : common_shapes) {
    for (const std::size_t n : sort_sizes) {
      if (n > 100'000 && &each > &common_shapes[4]) continue;
      auto keys = keys_of<uint_>(each, n), expected = keys;
      std::sort(expected.data(), expected.data() + n);
      EXPECT_TRUE(keeps_to(256 << 10, [&](const auto& options) { us::sort(keys, options); }));
      ASSERT_TRUE(same(keys, expected)) << each.name << ", " << n;
    }
  }
}

using record = std::pair<uint_, uint_>;

std::vector<record> numbered_records(std::size_t n, uint_ distinct_keys) {
  return mapped<record>(random_values<uint_>(n), [=, number = 0U](uint_ key) mutable {
    return record(key % distinct_keys, number++);
  });
}

TEST(StreamSort, IsStable) {
  for (const uint_ distinct_keys : {1, 5, 10'000}) {
    auto records = numbered_records(150'001, distinct_keys), expected = records;
    std::ranges::stable_sort(expected, std::greater<>{}, &record::first);
    us::stable_sort(records, std::greater<>{}, us::get<0>(), tight_budget);
    EXPECT_TRUE(same(records, expected)) << distinct_keys;
  }
}

TEST(StreamSort, RefusesElementsWhoseSamplesExceedTheBudget) {
  using wide = us::ulong16_;
  std::vector<std::tuple<wide, wide, wide, wide, wide>> items(1000);
  EXPECT_TRUE(throws<us::invalid_argument>(
      [&] { us::sort(items, std::less<>{}, us::get<0>(us::get<0>(_1)), tight_budget); },
      {"too small for elements of 640"}));
}

TEST(StreamSort, ABrokenComparatorLosesNothing) {
  auto keys = random_values<uint_>(100'001), expected = keys;
  us::sort(keys, (_1 * 77 + _2) % 3U == 0U, tight_budget);
  std::ranges::sort(keys);
  std::ranges::sort(expected);
  EXPECT_TRUE(same(keys, expected));
}

TEST(StreamSort, AnExceptionInAnyPassLosesNothing) {
  auto expected = random_values<uint_>(400'003);
  const auto original = expected;
  std::ranges::sort(expected);
  for (const std::uint64_t percent : {20, 50, 80, 100}) {
    auto keys = original;
    us::stream_options options = tight_budget;
    options.progress = [&](std::uint64_t done, std::uint64_t total) {
      if (done * 100 >= total * percent) throw us::error("enough");
    };
    EXPECT_TRUE(throws<us::error>([&] { us::sort(keys, options); }, {"enough"}));
    std::ranges::sort(keys);
    EXPECT_TRUE(same(keys, expected)) << percent;
  }
}

}  // namespace
