// The type in which reductions and scans keep their totals.
#include "support/checks.hpp"

namespace {

template <class T, class Init, class Op = std::plus<>>
using reduced = decltype(us::reduce(std::declval<us::vector<T>>(), Init{}, Op{}));
static_assert(std::is_same_v<reduced<us::long_, int>, us::long_>);
static_assert(std::is_same_v<reduced<float, int>, float>);
static_assert(std::is_same_v<reduced<uchar_, uchar_>, int>);
static_assert(std::is_same_v<reduced<float, double>, double>);
static_assert(std::is_same_v<reduced<int, int, std::logical_or<>>, bool>);

TEST(Accumulator, AZeroNeverNarrowsASum) {
  constexpr us::long_ large = us::long_{1} << 40;
  EXPECT_EQ(us::reduce(us::vector<us::long_>{large, 1}, 0), large + 1);
  EXPECT_EQ(us::accumulate(us::vector<float>{0.5F, 0.25F}, 0), 0.75F);
}

TEST(Accumulator, BytesScannedIntoInts) {
  const us::vector<uchar_> ones(1000, 1);
  us::vector<int> out(ones.size());
  const auto expected = running_totals<int>(std::vector(1000, 1));
  us::inclusive_scan(ones, out.begin());
  EXPECT_TRUE(holds(out, expected));
  us::inclusive_scan(ones, out.begin(), std::plus<uchar_>{});
  EXPECT_TRUE(holds(out, expected));
}

TEST(Accumulator, WidensToTheOutput) {
  const us::vector<int> x(3, INT32_MIN);
  constexpr us::long_ low = INT32_MIN;
  us::vector<us::long_> out(3);
  us::inclusive_scan_by_key(x, x.begin(), out.begin());
  EXPECT_TRUE(holds(out, {low, 2 * low, 3 * low}));
  us::long_ total = 0;
  us::reduce(x, &total);
  EXPECT_EQ(total, 3 * low);
}

TEST(Accumulator, IsNotNarrowedByTheOutput) {
  us::vector<int> out(4);
  us::inclusive_scan(us::vector<float>(4, 0.5F), out.begin());
  EXPECT_TRUE(holds(out, {0, 1, 1, 2}));
}

TEST(Accumulator, HalvesAreSummedInFloat) {
  // A half cannot count past 2048.
  us::vector<us::half> ones(5000, 1.F);
  EXPECT_EQ(us::reduce(ones), 5000.F);
  us::inclusive_scan(ones, ones.begin());
  EXPECT_TRUE(holds(ones, converted<us::half>(running_totals<float>(std::vector(5000, 1.F)))));
}

TEST(Accumulator, BoolsCountAndCombine) {
  const auto values = random_values<bool>(1000);
  us::vector<bool> flags(values);
  EXPECT_EQ(us::reduce(flags), std::count(values.begin(), values.end(), true));
  us::inclusive_scan(flags, flags.begin(), std::bit_xor<bool>{});
  EXPECT_TRUE(holds(flags, running_totals<bool>(values, std::bit_xor{})));
}

TEST(Accumulator, LogicalOperatorsTestWholeElements) {
  us::vector<int> x(100, 256);
  x[40] = 2;
  EXPECT_TRUE(us::reduce(x, true, std::logical_and{}));
  x[77] = 0;
  EXPECT_FALSE(us::reduce(x, true, std::logical_and{}));
}

TEST(Accumulator, Doubles) {
  SKIP_WITHOUT_DOUBLE();
  EXPECT_EQ(us::reduce(us::vector<float>{0x1p30F, 1.F}, 0.0), 0x1p30 + 1);
  const auto values =
      mapped<double>(random_values<int>(several_tiles(8)), [](int x) { return x + 0x1p-30; });
  us::vector<double> x(values);
  us::inclusive_scan(x, x.begin());
  EXPECT_TRUE(holds(x, running_totals<double>(values)));
}

TEST(Accumulator, NeedsNoIdentity) {
  us::vector<int> x{1, 0, 2, 0, 3};
  us::inclusive_scan(x, x.begin(), last_non_zero);
  EXPECT_TRUE(holds(x, {1, 1, 2, 2, 3}));
  x = {2, 3, 4};
  us::exclusive_scan(x, x.begin(), 1, std::multiplies{});
  EXPECT_TRUE(holds(x, {1, 2, 6}));
}

TEST(Accumulator, AFloatIsNoWiderThanAnInt) {
  us::vector<float> out(3);
  us::inclusive_scan(us::vector<int>{1 << 24, 1, -(1 << 24)}, out.begin());
  EXPECT_EQ(out.back(), 1.F);
}

TEST(Accumulator, ALeftFoldStartsFromTheInitialValueAsItIs) {
  EXPECT_TRUE(us::accumulate(us::vector<int>{3}, 5, _1 > _2));
}

TEST(Accumulator, AnElementCanBeTheInitialValue) {
  us::vector<int> x{4, 5, 6};
  EXPECT_EQ(us::reduce(x, x[0]), 19);
  us::exclusive_scan(x, x.begin(), x.back());
  EXPECT_TRUE(holds(x, {6, 10, 15}));
  us::iota(x, x[1]);
  EXPECT_TRUE(holds(x, {10, 11, 12}));
}

}  // namespace
