#include <bit>
#include <cmath>

#include "support/checks.hpp"

namespace {

/// Values in [0, 1) whose sums round.
std::vector<float> fractions(std::size_t count) {
  return mapped<float>(random_values<ushort_>(count), [](float x) { return x / 65'537.F; });
}

TEST(FloatSums, FiftyMillionOnes) {
  const us::vector<float> ones(50'000'000, 1.F);
  EXPECT_EQ(us::reduce(ones), 5e7F);
  EXPECT_EQ(us::accumulate(ones, 0.F), 5e7F);
}

TEST(FloatSums, StayAccurate) {
  // The serial sum of the constant is out by several percent.
  for (const auto& values : {fractions(1'000'000), std::vector(4'000'000, 0.1F)}) {
    constexpr double tolerance = 2e-6;
    us::vector<float> x(values);
    const float total = us::reduce(x);
    us::inclusive_scan(x, x.begin());
    const std::vector<float> totals = us::to_host(x);
    double exact = 0;
    double worst = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
      exact += values[i];
      worst = std::max(worst, std::abs(totals[i] - exact) / std::max(exact, 1.0));
    }
    EXPECT_LE(worst, tolerance);
    EXPECT_NEAR(total, exact, exact * tolerance);
  }
}

TEST(FloatSums, GiveTheSameBitsEveryTime) {
  const us::vector<float> x(fractions(500'000));
  us::vector<float> out(x.size());
  const std::size_t bytes = x.size() * sizeof(float);
  const float first_total = us::reduce(x);
  us::inclusive_scan(x, out.begin());
  const std::vector<float> first_totals = us::to_host(out);
  for (int run = 0; run < 100; ++run) {
    ASSERT_EQ(us::reduce(x), first_total);
    us::inclusive_scan(x, out.begin());
    ASSERT_EQ(std::memcmp(us::to_host(out).data(), first_totals.data(), bytes), 0);
  }
}

TEST(FloatSums, KeepInfinityAndNegativeZero) {
  us::vector<float> x(several_tiles(4), -0.F);
  EXPECT_TRUE(std::signbit(us::reduce(x, -0.F)));
  us::inclusive_scan(x, x.begin());
  EXPECT_TRUE(std::signbit(x.back().read()));

  x[5] = INFINITY;
  EXPECT_EQ(us::reduce(x), INFINITY);
  us::inclusive_scan(x, x.begin());
  EXPECT_EQ(x.back().read(), INFINITY);
}

TEST(FloatExtrema, MinAndMaxPropagateNan) {
  const auto values = random_values<float>(several_tiles(4));
  for (const std::size_t at :
       {std::size_t{0}, std::size_t{21}, values.size() / 2, values.size() - 1}) {
    SCOPED_TRACE(at);
    us::vector<float> x(values);
    x[at] = at % 2 == 0 ? NAN : -NAN;
    EXPECT_TRUE(std::isnan(us::reduce(x, 0.F, us::min<float>{})));
    us::inclusive_scan(x, x.begin(), us::max<float>{});
    const auto is_nan = mapped<uchar_>(us::to_host(x), [](float v) { return std::isnan(v); });
    std::vector<uchar_> expected(at, 0);
    expected.resize(values.size(), 1);
    EXPECT_TRUE(begins(is_nan, expected));
  }
}

TEST(FloatExtrema, FminAndFmaxSkipNan) {
  auto values = random_values<float>(several_tiles(4));
  for (std::size_t i = 1; i < values.size(); i += 3) values[i] = NAN;
  us::vector<float> x(values);
  EXPECT_EQ(us::reduce(x, NAN, us::fmax<float>{}), 8.F);
  us::inclusive_scan(x, x.begin(), us::fmin<float>{});
  EXPECT_TRUE(
      holds(x, running_totals<float>(values, [](float a, float b) { return std::fmin(a, b); })));
}

TEST(FloatExtrema, OfEqualZerosAScanKeepsTheFirst) {
  us::vector<float> x(several_tiles(4), 0.F);
  x[0] = -0.F;
  EXPECT_EQ(us::reduce(x, 1.F, us::min<float>{}), 0.F);
  us::inclusive_scan(x, x.begin(), us::max<float>{});
  const auto bits = mapped<uint_>(us::to_host(x), [](float v) { return std::bit_cast<uint_>(v); });
  EXPECT_TRUE(begins(bits, std::vector(x.size(), 0x8000'0000U)));
}

}  // namespace
