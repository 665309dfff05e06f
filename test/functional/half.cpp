// The 16-bit floating-point type.
#include <bit>
#include <cmath>
#include <numeric>

#include "support/evaluate.hpp"

namespace {

using half_limits = std::numeric_limits<us::half>;

std::vector<ushort_> bits_of_halves(const std::vector<us::half>& values) {
  return mapped<ushort_>(values, [](us::half h) { return std::isnan(h) ? 0x7e00 : h.bits(); });
}

/// Each bit pattern once, in no order. On a simulator, only some.
std::vector<us::half> every_half() {
  std::vector<us::half> all(on_simulator() ? 1000 : 65'536);
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = us::half::from_bits(i * 40'503);
  return all;
}

TEST(Half, OnTheHost) {
  EXPECT_EQ(half_limits::max(), 65'504.F);
  EXPECT_EQ(half_limits::lowest(), -65'504.F);
  EXPECT_EQ(half_limits::min(), 0x1p-14F);
  EXPECT_EQ(half_limits::denorm_min(), 0x1p-24F);
  EXPECT_EQ(half_limits::epsilon(), 0x1p-10F);
  EXPECT_EQ(us::half(65'520), INFINITY);
  EXPECT_TRUE(std::isnan(half_limits::quiet_NaN()));
  EXPECT_EQ(us::half(1 + 0x1p-11 + 0x1p-40), 1 + 0x1p-10F);

  us::half h = 2048;
  EXPECT_EQ(h + 1, 2049.F);
  EXPECT_EQ(h += 1, 2048.F);
  EXPECT_EQ((((h /= 4) -= 12) *= us::half(0.5)), 250.F);
}

TEST(Half, EveryValueComputesAsOnTheHost) {
  const std::vector<us::half> values = every_half();
  const us::half gain = 1.3F;
  const auto formula = [=](const auto& x) {
    return us::select(x == gain || x < -1, x, us::cast<us::half>(x * gain + 0.001F));
  };
  // At an offset, so that some elements are done singly.
  us::vector<us::half> x(values);
  us::slice(x, 3, x.size()) = formula(us::slice(x, 3, x.size()));
  std::vector<us::half> expected = mapped<us::half>(values, formula);
  std::copy_n(values.begin(), 3, expected.begin());
  EXPECT_TRUE(begins(bits_of_halves(us::to_host(x)), bits_of_halves(expected)));
}

TEST(Half, ADoubleIsRoundedOnce) {
  SKIP_WITHOUT_DOUBLE();
  const std::vector<double> values(40, 1 + 0x1p-11 + 0x1p-40);
  EXPECT_EQ(on_device(values, us::cast<us::half>(_1)), std::vector<us::half>(40, 1 + 0x1p-10F));
}

TEST(Half, MathBitsAndMembers) {
  const auto parts = [](auto h) {
    const auto pair = us::make_pair(h, 1);
    return us::make_tuple(sqrt(us::get<0>(pair)), us::as<ushort_>{}(h),
                          pair == std::pair(us::half(4), 1), h);
  };
  EXPECT_EQ(on_device(std::vector<us::half>{4.F}, parts).front(),
            std::tuple(2.F, ushort_{0x4400}, true, us::half(4)));

  const us::vector<us::half> table{1.5F};
  UPSWEEP_CLOSURE(float, add, (std::pair<us::half, int> p), (table),
                  { return from_half(p.first) + from_half(table[p.second]); });
  EXPECT_EQ(on_device(std::vector{std::pair(us::half(2), 0)}, add), std::vector{3.5F});
}

TEST(Half, SumsAreTakenInFloat) {
  const std::vector<us::half> values = mapped<us::half>(random_values<us::half>(several_tiles(2)),
                                                        [](float x) { return std::abs(x); });
  const std::vector<float> totals = running_totals<float>(values);
  us::vector<us::half> x(values);
  EXPECT_EQ(us::reduce(x), totals.back());
  EXPECT_EQ(us::sum(x), totals.back());
  us::inclusive_scan(x, x.begin());
  EXPECT_TRUE(holds(x, converted<us::half>(totals)));
}

TEST(Half, AnyOperatorScansThem) {
  const std::vector<us::half> values = random_values<us::half>(1000);
  us::vector<us::half> x(values);
  us::inclusive_scan(x, x.begin(), last_non_zero);
  EXPECT_TRUE(holds(x, running_totals<us::half>(values, last_non_zero)));
}

TEST(Half, NaNsAreTheGreatestElements) {
  const std::vector<us::half> values = every_half();
  const auto before = [](float a, float b) { return !std::isnan(a) && !(a >= b); };
  const us::vector<us::half> x(values);
  const auto [least, greatest] = us::minmax_element(x);
  const auto expected = std::minmax_element(values.begin(), values.end(), before);
  EXPECT_EQ(least - x.begin(), expected.first - values.begin());
  EXPECT_EQ(greatest - x.begin(), expected.second - values.begin());
}

}  // namespace
