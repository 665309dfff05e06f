// Sorts of the segments that offsets mark out.
#include <climits>

#include "support/forms.hpp"
#include "support/sorting.hpp"

namespace {

struct layout {
  std::string name;
  std::vector<int> offsets;
};

/// Segments from `first` to `last`, whose lengths `length` makes from random bits.
std::vector<int> offsets_between(int first, int last, const std::function<int(uint_)>& length) {
  std::mt19937 random(last);
  std::vector<int> offsets{first};
  while (offsets.back() < last)
    offsets.push_back(std::min(offsets.back() + length(random()), last));
  return offsets;
}

std::vector<layout> layouts(int n) {
  const auto zipf = [n](uint_ bits) { return n / 2 / (1 + bits % 1000) >> bits / 1000 % 8; };
  if (on_simulator()) {
    auto offsets = offsets_between(3, n / 3, zipf);
    offsets.push_back(n - 2);
    return {{"Zipf, then huge", offsets}};
  }
  auto crowded = offsets_between(0, n, [](uint_ bits) { return bits % 30; });
  crowded.insert(crowded.begin() + 2, 200'000, crowded[2]);
  return {
      {"one", {0, n}},
      {"all empty", std::vector(5'000, n / 2)},
      {"mostly empty", offsets_between(0, n, [](uint_ bits) { return bits % 9 ? 0 : bits % 40; })},
      {"a crowd of empty ones", crowded},
      {"single keys", offsets_between(0, n, [](uint_) { return 1; })},
      {"tiny", offsets_between(0, n, [](uint_ bits) { return bits % 8; })},
      {"mid", offsets_between(0, n, [](uint_ bits) { return 100 + bits % 2'000; })},
      {"huge", {0, n / 2 + 1, n / 2 + 1, n}},
      {"mixed", offsets_between(0, n, [n](uint_ bits) { return bits % 400 ? bits % 30 : n / 3; })},
      {"Zipf", offsets_between(0, n, zipf)},
      {"Zipf, inside", offsets_between(n / 5, n - n / 3, zipf)},
      {"one, inside", {1, n - 1}},
  };
}

using segment_check = testing::AssertionResult (*)(const std::vector<uint_>& keys,
                                                   const std::vector<int>& offsets);

testing::AssertionResult by_key(const std::vector<uint_>& keys, const std::vector<int>& offsets) {
  const std::size_t n = keys.size();
  const guarded<uint_> x(keys, n, n % 5), y(positions(n), n, 2);
  us::segmented_sort_by_key(x.begin(), y.begin(), us::vector<int>(offsets));
  const auto order = order_by_segment(keys, offsets, false);
  if (auto same = is_in_order(x.values(), keys, order); !same) return same << " (keys)";
  return begins(y.values(), order) << " (values)";
}

testing::AssertionResult by_comparison(const std::vector<uint_>& keys,
                                       const std::vector<int>& offsets) {
  const auto values = tagged(converted<int>(keys));
  const guarded<ulong_> x(values, keys.size(), keys.size() % 5);
  const us::vector<int> bounds(offsets);
  us::segmented_sort(x.begin(), bounds.begin(), bounds.end(), comparing(comparison::by_key));
  return is_in_order(x.values(), values, order_by_segment(keys, offsets, false));
}

testing::AssertionResult bare_descending(const std::vector<uint_>& keys,
                                         const std::vector<int>& offsets) {
  const guarded<uint_> x(keys, keys.size(), keys.size() % 5);
  us::segmented_sort(x, us::vector<ulong_>(converted<ulong_>(offsets)), std::greater<>{});
  return is_in_order(x.values(), keys, order_by_segment(keys, offsets, true));
}

/// Within one tile, and over many.
std::vector<int> lengths() {
  if (on_simulator()) return {2'701};
  return {101, 3'001, 100'003};
}

void expect_sorts_each_layout(segment_check check) {
  for (const int n : lengths()) {
    const auto keys = random_below<uint_>(n, n / 8);
    for (const layout& each : layouts(n)) {
      EXPECT_TRUE(check(keys, each.offsets)) << each.name << ", " << n;
    }
  }
}

/// With this many keys for each segment, each has a radix sort of its own.
int huge_length() {
  return std::max<int>(1 << 20, us::system::default_device().compute_units() << 15) + 1'001;
}

void expect_sorts_millions(segment_check check) {
  const int huge = huge_length();
  auto keys = random_values<uint_>(4 * huge);
  // The second long segment takes another route than the first.
  for (int i = huge; i < 2 * huge; ++i) keys[i] &= 0x0300'3003;
  EXPECT_TRUE(check(keys, {5, huge, huge, huge + 90, 2 * huge - 7}));
}

/// Whether each of `keys` is in `actual` once, and `origins` says from where.
testing::AssertionResult keeps_pairs(const std::vector<uint_>& actual,
                                     const std::vector<uint_>& origins,
                                     const std::vector<uint_>& keys) {
  std::vector<uchar_> seen(keys.size());
  for (const uint_ from : origins) {
    if (from >= seen.size() || seen[from]++ != 0)
      return testing::AssertionFailure() << "value " << from << " is new or doubled";
  }
  return is_in_order(actual, keys, origins);
}

TEST(SegmentedSort, ByKey) { expect_sorts_each_layout(by_key); }
TEST(SegmentedSort, ByComparison) { expect_sorts_each_layout(by_comparison); }
TEST(SegmentedSort, AFewOfMillions) { expect_sorts_millions(by_key); }

TEST(SortTypes, SegmentsOfBareKeys) {
  expect_sorts_each_layout(bare_descending);
  expect_sorts_millions(bare_descending);
}

TEST(SegmentedSort, AroundEachTile) {
  for (const int length : around_tiles(&us::tuning::tile_sort, 8, {1, 2})) {
    // The short segments shift each long one against the tiles.
    const auto offsets = offsets_between(
        0, 4 * length + 10, [&, turn = 0](uint_) mutable { return turn++ % 2 == 0 ? length : 3; });
    EXPECT_TRUE(by_key(random_below<uint_>(offsets.back(), 1'000), offsets)) << length;
  }
}

TEST(SegmentedSort, NoSegmentsLaunchNothing) {
  us::vector<uint_> x{3, 2, 1}, y{0, 1, 2};
  const us::vector<int> offsets{0, 3};
  for (const int count : {0, 1}) {
    const auto cost = cost_of(
        [&] { us::segmented_sort_by_key(x, y.begin(), offsets.begin(), offsets.begin() + count); });
    EXPECT_EQ(cost.kernel_launches, 0U);
  }
  EXPECT_TRUE(holds(x, {3, 2, 1}));
}

TEST(SegmentedSort, NewSizesAndOffsetsBuildNothing) {
  ASSERT_TRUE(by_key({2, 1}, {0, 2}));
  for (int n = 3; n < 200'000; n = 3 * n + 1) {
    const auto cost = cost_of([n] { EXPECT_TRUE(by_key(random_values<uint_>(n), {1, n / 2, n})); });
    EXPECT_EQ(cost.source_builds, 0U) << n;
  }
}

TEST(SegmentedSort, ABrokenOrderKeepsKeysInTheirSegments) {
  for (const int n : lengths()) {
    const auto values = tagged_floats(n);
    for (const layout& each : layouts(n)) {
      const us::vector<int> offsets(each.offsets);
      // Keys outside the segments have one of their own each.
      std::vector<uint_> segment_of = positions(n);
      for (std::size_t s = 1; s < each.offsets.size(); ++s) {
        const int first = each.offsets[s - 1];
        std::fill_n(segment_of.data() + first, each.offsets[s] - first, first);
      }
      for (const comparison broken : broken_comparisons) {
        SCOPED_TRACE(testing::Message() << "comparison " << static_cast<int>(broken) << ", "
                                        << each.name << ", " << n);
        const guarded<ulong_> x(values, n, 1);
        us::segmented_sort(x.begin(), offsets, comparing(broken));
        const auto result = x.values();
        ASSERT_TRUE(is_permutation_of(result, values));
        ASSERT_TRUE(
            begins(mapped<uint_>(result, [&](uint_ tag) { return segment_of[~tag]; }), segment_of));
      }
    }
  }
}

std::vector<layout> bad_layouts(int n) {
  std::vector<layout> all{
      {"falling once", {0, n - n / 4, n / 4, n}},
      {"overlapping", {0, 3 * n / 5, n / 5, n}},
      {"past the end", {0, n / 2, n + 1, 2 * n, INT_MAX}},
      {"negative", {INT_MIN, -n, -1, n / 2, n}},
  };
  if (on_simulator()) return all;
  all.insert(all.end(), {{"falling", {n, n / 2, 0}},
                         {"one past the end", {0, n + 1}},
                         {"all past the end", {n + 1, n + 50}},
                         {"all negative", {-50, -1}},
                         {"there and back", {0, n, 0, n, 0, n}},
                         {"random", random_below(300, n)},
                         {"any ints", keys_of<int>(uniform_shape, 300)}});
  return all;
}

TEST(SegmentedSort, BadOffsetsLoseNothing) {
  constexpr int margin = 70;
  for (const int n : lengths()) {
    const auto values = tagged(random_below(n + 2 * margin, 1'000));
    for (const layout& each : bad_layouts(n)) {
      SCOPED_TRACE(testing::Message() << each.name << ", " << n);
      // The buffer goes on after the container's end.
      us::vector<ulong_> x(values);
      x.resize(margin + n);
      us::segmented_sort(x.begin() + margin, us::vector<int>(each.offsets),
                         comparing(comparison::by_key));
      std::vector<ulong_> result(values.size());
      us::system::default_queue().enqueue_read_buffer(
          x.get_buffer(), 0, result.size() * sizeof(ulong_), result.data());
      ASSERT_TRUE(is_permutation_of(result, values));
      ASSERT_TRUE(begins(prefix(result, margin), values));
      ASSERT_TRUE(begins(prefix(reversed(result), margin), reversed(values)));
    }
  }
}

TEST(SegmentedSort, BadOffsetsAmongMillionsLoseNothing) {
  const int n = 2 * huge_length();
  const auto keys = random_values<uint_>(n);
  const auto origins = positions(n);
  for (const std::vector<int>& offsets :
       {std::vector{-9, n / 2, n + 9}, {9, n, 1}, {n + 1, 5, INT_MIN}}) {
    const guarded<uint_> x(keys, n, 20), y(origins, n, 21);
    us::segmented_sort_by_key(x, y.begin(), us::vector<int>(offsets));
    EXPECT_TRUE(keeps_pairs(x.values(), y.values(), keys)) << testing::PrintToString(offsets);
  }
}

TEST(SegmentedSort, ARangeOfKeysBoundsTheSort) {
  for (const int n : lengths()) {
    const us::vector<int> offsets{0, n / 2, n + 40};
    const auto values = tagged(random_below(n, 1'000));
    const guarded<ulong_> x(values, n, 3);
    us::segmented_sort(x, offsets, comparing(comparison::by_key));
    EXPECT_TRUE(is_permutation_of(x.values(), values)) << n;

    const auto keys = random_values<uint_>(n);
    const guarded<uint_> y(keys, n, 3), origins(positions(n), n, 1);
    us::segmented_sort_by_key(y, origins.begin(), offsets);
    EXPECT_TRUE(keeps_pairs(y.values(), origins.values(), keys)) << n;
  }
}

TEST(SegmentedSort, TooFewValuesThrow) {
  us::vector<uint_> x{4, 3, 2, 1}, y{0, 1, 2};
  const us::vector<int> offsets{0, 4};
  EXPECT_TRUE(throws<us::invalid_argument>(
      [&] { us::segmented_sort_by_key(x, y.begin(), offsets); }, {"too short"}));
  EXPECT_TRUE(holds(x, {4, 3, 2, 1}));
}

TEST(SegmentedSort, OverlappingKeysAndValuesThrow) {
  us::vector<uint_> x{4, 3, 2, 1};
  EXPECT_TRUE(throws<us::invalid_argument>(
      [&] {
        us::segmented_sort_by_key(x.begin(), x.begin() + 1, us::vector<int>{0, 3});
      },
      {"overlap"}));
  EXPECT_TRUE(holds(x, {4, 3, 2, 1}));
}

TEST(SegmentedSort, KeysAndValuesMayBeNeighbours) {
  us::vector<uint_> x{2, 1, 2, 0, 10, 11, 12, 13};
  const iterator_pair<us::buffer_iterator<uint_>> keys{x.begin(), x.begin() + 4};
  us::segmented_sort_by_key(keys, keys.end(), us::vector<int>{0, 2, 4});
  EXPECT_TRUE(holds(x, {1, 2, 0, 2, 11, 10, 13, 12}));
}

}  // namespace
