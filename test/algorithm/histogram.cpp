#include <cmath>
#include <limits>

#include "support/checks.hpp"

namespace {

using bin_counts = std::vector<uint_>;
__extension__ using exact_integer = __int128;

/// `bin_of` gives a negative or too high bin for an element that is in none.
template <class T, class BinOf>
bin_counts counted_in_bins(const std::vector<T>& values, std::size_t n, int bins, BinOf bin_of) {
  bin_counts counts(bins);
  for (std::size_t i = 0; i < n; ++i) {
    if (const auto bin = bin_of(values[i]); bin >= 0 && bin < bins) ++counts[bin];
  }
  return counts;
}

auto exact_bin(int bins, exact_integer low, exact_integer high) {
  return [=](exact_integer x) { return x < low ? -1 : (x - low) * bins / (high - low); };
}

template <class T, class... Binning>
bin_counts histogram_of(const std::vector<T>& values, int bins, const Binning&... binning) {
  const guarded<T> in(values, values.size(), 1);
  const guarded<uint_> out(bins, 3);
  EXPECT_TRUE(us::histogram(in.begin(), in.end(), binning..., out.begin()) == out.end());
  return out.values();
}

template <class T, class Low, class High>
testing::AssertionResult bins_exactly(const std::vector<T>& values, int bins, Low low, High high) {
  return begins(histogram_of(values, bins, bins, low, high),
                counted_in_bins(values, values.size(), bins, exact_bin(bins, low, high)))
         << " with " << bins << " bins from " << low << " to " << high;
}

/// Checks the values on and beside the edges, and at the type's ends.
template <class T, class Low, class High>
void expect_exact_edges(Low low, High high) {
  using limits = std::numeric_limits<T>;
  for (const int bins : {1, 7, 300}) {
    std::vector<T> values{limits::min(), limits::max(), 0, static_cast<T>(-1)};
    for (int edge = 0; edge <= bins; ++edge) {
      const exact_integer near = low + (exact_integer{high} - low) * edge / bins;
      for (int step = -1; step <= 1; ++step) values.push_back(static_cast<T>(near + step));
    }
    EXPECT_TRUE(bins_exactly(values, bins, low, high));
  }
}

TEST(Histogram, AtEachSize) {
  const auto check = [](const auto& values, int bins, int low, int high) {
    for (const placement& where : placements(values.size())) {
      const guarded in(values, where.size, where.input_offset);
      const guarded<uint_> out(bins, where.output_offset);
      us::histogram(in.begin(), in.end(), bins, low, high, out.begin());
      ASSERT_EQ(out.values(), counted_in_bins(values, where.size, bins, exact_bin(bins, low, high)))
          << where;
    }
  };
  check(random_values<int>(several_tiles(4)), 5, -6, 7);
  check(converted<us::char_>(random_values<uchar_>(several_tiles(1))), 100, -120, 125);
}

TEST(Histogram, IsExactForIntegers) {
  expect_exact_edges<int>(INT_MIN, INT_MAX);
  expect_exact_edges<int>(INT_MIN, 1L << 31);
  expect_exact_edges<int>(-3, 100);
  expect_exact_edges<int>(INT_MAX - 5L, INT_MAX + 1000L);
  expect_exact_edges<int>(-(1L << 33), (1L << 32) + 1);
  expect_exact_edges<int>(1L << 32, (1L << 32) + 10);
  expect_exact_edges<ulong_>(0, UINT64_MAX);
  expect_exact_edges<ulong_>(-5, 1'000'000'000'000'000'003);
  expect_exact_edges<ulong_>(UINT64_MAX - 2, UINT64_MAX);
}

TEST(Histogram, ManyBins) {
  const std::size_t n = on_simulator() ? 3000 : 3'000'001;
  const auto spread = converted<int>(random_values<uint_>(n));
  const auto skewed = mapped<int>(spread, [](int x) { return x >> (x & 31); });
  for (const int bins : on_simulator() ? std::vector{9001} : std::vector{4096, 9001, 200'003}) {
    for (const auto& values : {spread, skewed, std::vector<int>(n, 77)}) {
      EXPECT_TRUE(bins_exactly(values, bins, -2'000'000'000, 2'000'000'000));
    }
  }
}

TEST(Histogram, FloatsOnEdgesAndOutside) {
  std::vector<float> values{NAN, -NAN, INFINITY, -INFINITY, -1e-30F, 41 * 47, 3e38F};
  for (int x = 0; x < 41 * 47; ++x) values.push_back(static_cast<float>(x));
  bin_counts expected(47, 41);
  EXPECT_EQ(histogram_of(values, 47, 47, 0, 41 * 47), expected);

  values.insert(values.end(), {-0.F, std::nextafter(41.F * 47, 0.F)});
  ++expected.front(), ++expected.back();
  EXPECT_EQ(histogram_of(values, 47, 47, 0, 41 * 47), expected);
}

TEST(Histogram, HalvesIntoBytes) {
  const auto values = random_values<us::half>(1000);
  us::vector<uchar_> counts(8, 99);
  us::histogram(us::vector<us::half>(values), 8, -4.0, 4.0, counts.begin());
  const auto bin_of = [](float x) { return static_cast<int>(x) + 4; };
  EXPECT_TRUE(holds(counts, converted<uchar_>(counted_in_bins(values, 1000, 8, bin_of))));
}

TEST(Histogram, GivenEdges) {
  auto values = random_values<float>(several_tiles(4));
  values[5] = NAN, values[6] = INFINITY, values[7] = -INFINITY;
  for (const std::vector<float>& edges : std::vector<std::vector<float>>{
           {0, 1}, {-7, -2.5, 0, 0, 1, 6}, {-INFINITY, -1, 3, INFINITY}}) {
    const int bins = static_cast<int>(edges.size()) - 1;
    const auto bin_of = [&](float x) {
      return std::ranges::upper_bound(edges, x) - edges.begin() - 1;
    };
    EXPECT_EQ(histogram_of(values, bins, us::vector<float>(edges)),
              counted_in_bins(values, values.size(), bins, bin_of));
  }
}

TEST(Histogram, EdgesOfAnotherSign) {
  EXPECT_EQ(histogram_of<uint_>({0, 4, 5, UINT_MAX}, 2, us::vector<int>{-3, 5, 9}),
            (bin_counts{2, 1}));
}

TEST(Histogram, RejectsBadBins) {
  const us::vector<float> x{1, 2};
  const us::vector<int> k{1, 2};
  us::vector<uint_> out(4, 9);
  const auto rejects = [&](const std::string& part, const auto&... arguments) {
    return throws<us::invalid_argument>([&] { us::histogram(arguments..., out.begin()); }, {part});
  };
  EXPECT_TRUE(rejects("not 0", x, 0, 0, 1));
  EXPECT_TRUE(rejects("not -1", x, -1, 0, 1));
  EXPECT_TRUE(rejects("too short", x, 5, 0, 1));
  EXPECT_TRUE(rejects("below `high`", x, 4, 1, 1));
  EXPECT_TRUE(rejects("below `high`", x, 4, NAN, 1));
  EXPECT_TRUE(rejects("below `high`", k, 4, 1U, -1));
  EXPECT_TRUE(rejects("finite", x, 4, 0, INFINITY));
  EXPECT_TRUE(rejects("finite", x, 4, -3e38F, 3e38F));
  EXPECT_TRUE(rejects("too close", x, 4, 0, 1e-44F));
  EXPECT_TRUE(rejects("2^64", k, 4, -1, UINT64_MAX));
  EXPECT_TRUE(rejects("2 edges", x, x.begin(), x.begin() + 1));
  EXPECT_TRUE(holds(out, {9, 9, 9, 9}));
}

TEST(Histogram, AShortRangeIsOneLaunch) {
  const us::vector<int> x(250, 3);
  us::vector<uint_> out(16);
  us::histogram(x, 16, 0, 16, out.begin());
  const auto cost = cost_of([&] { us::histogram(x, 9, 1, 50, out.begin()); });
  EXPECT_EQ(cost.kernel_launches, 1U);
  EXPECT_EQ(cost.source_builds + cost.binary_loads, 0U);
}

TEST(LargeHistogram, CountsPast32Bits) {
  const us::device device = us::system::default_device();
  if (on_simulator() || (!us::get_tuning(us::system::default_queue()).serial &&
                         (device.type() & us::device::gpu) == 0)) {
    GTEST_SKIP() << "billions of atomics take too long here";
  }
  constexpr std::int64_t n = (std::int64_t{1} << 32) + 5;
  const auto ones = us::make_constant_iterator(uchar_{1});
  us::vector<ulong_> counts(2);
  us::histogram(ones, ones + n, 2, 0, 2, counts.begin());
  EXPECT_TRUE(holds(counts, {0, n}));
}

}  // namespace
