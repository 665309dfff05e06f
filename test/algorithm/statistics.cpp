#include <cmath>

#include "support/checks.hpp"

namespace {

/// In two passes, in the host's widest type.
template <class T>
std::pair<double, double> moments_on_host(const std::vector<T>& values, std::size_t n) {
  const long double origin = values[0];
  long double shift = 0, squares = 0;
  for (std::size_t i = 0; i < n; ++i) shift += values[i] - origin;
  shift /= n;
  for (std::size_t i = 0; i < n; ++i) {
    squares += (values[i] - origin - shift) * (values[i] - origin - shift);
  }
  return {origin + shift, squares / n};
}

template <class T>
void expect_moments(const std::vector<T>& values, const placement& where, double error) {
  const guarded<T> in(values, where.size, where.input_offset);
  const auto [mean, variance] = us::mean_and_variance(in.begin(), in.end());
  const auto [right_mean, right_variance] = moments_on_host(values, where.size);
  EXPECT_NEAR(mean, right_mean, error / 10 * (std::abs(right_mean) + std::sqrt(right_variance)))
      << where;
  EXPECT_NEAR(variance, right_variance, error * right_variance) << where;
}

template <class T>
std::vector<T> noise_around(T centre, T unit, std::size_t n) {
  return mapped<T>(random_values<int>(n), [=](int k) { return centre + k * unit; });
}

TEST(Moments, FloatsFarFromZeroAtEachSize) {
  const auto values = noise_around(1e4F, 0.01F, several_tiles(4));
  for (const placement& where : placements(values.size())) {
    if (where.size > 0) expect_moments(values, where, 1e-5);
  }
}

TEST(Moments, AnOutlierAtTheStartAndATrend) {
  auto values = noise_around(1e4F, 0.1F, several_tiles(4));
  values[0] = 0;
  expect_moments(values, {values.size(), 0, 0}, 2e-5);
  for (std::size_t i = 0; i < values.size(); ++i) values[i] += static_cast<float>(i);
  expect_moments(values, {values.size(), 0, 0}, 1e-5);
}

TEST(Moments, DoublesAndIntegers) {
  SKIP_WITHOUT_DOUBLE();
  const placement all{several_tiles(8), 1, 0};
  expect_moments(noise_around(1e9, 1e-4, all.size), all, 1e-13);
  expect_moments(noise_around<us::long_>(-(1L << 56) - 3, 1, all.size), all, 1e-12);
  expect_moments(random_values<uchar_>(all.size), all, 1e-13);
}

TEST(Moments, EqualAndInfiniteElements) {
  const auto of = [](float first, float others) {
    std::vector<float> values(3000, others);
    values[0] = first;
    return us::mean_and_variance(us::vector<float>(values));
  };
  EXPECT_EQ(of(0.1F, 0.1F), std::pair(0.1F, 0.F));
  EXPECT_EQ(of(3e38F, 3e38F), std::pair(3e38F, 0.F));
  EXPECT_EQ(of(1e30F, 0).second, INFINITY);
  EXPECT_EQ(of(INFINITY, 1).first, INFINITY);
  EXPECT_EQ(of(1, -INFINITY).first, -INFINITY);
  EXPECT_TRUE(std::isnan(of(INFINITY, 1).second));
  EXPECT_TRUE(std::isnan(of(INFINITY, -INFINITY).first));
  EXPECT_TRUE(std::isnan(of(NAN, 1).first));
}

TEST(Moments, InEachForm) {
  const us::vector<float> x{1, 2, 3, 6};
  EXPECT_FLOAT_EQ(us::mean(x), 3);
  EXPECT_FLOAT_EQ(us::variance(x.begin(), x.end(), second_queue()), 3.5);
  EXPECT_FLOAT_EQ(us::variance(x, 1), 14.F / 3);
  double on_host = 0;
  us::mean(x, &on_host);
  EXPECT_FLOAT_EQ(on_host, 3);

  us::scalar<float> mean, variance;
  us::mean_and_variance(x, 2, us::into(&mean, &variance), second_queue());
  EXPECT_FLOAT_EQ(mean.read(), 3);
  EXPECT_FLOAT_EQ(variance.read(), 7);
  us::variance(x, &variance);
  EXPECT_FLOAT_EQ(variance.read(), 3.5);
}

TEST(Moments, OfAnExpressionOfHalves) {
  const us::vector<us::half> x{1.F, 2.F, 3.F, 6.F};
  EXPECT_FLOAT_EQ(us::mean(x * 2.F), 6);
  static_assert(std::is_same_v<decltype(us::mean(x)), float>);
}

TEST(Moments, RejectTooFewElements) {
  using error = us::invalid_argument;
  EXPECT_TRUE(throws<error>([] { us::mean(us::vector<float>()); }, {"empty"}));
  EXPECT_TRUE(throws<error>([] { us::variance(us::vector<float>{1}, 1); }, {"correction"}));
  EXPECT_TRUE(throws<error>([] { us::variance(us::vector<float>{1}, -1); }, {"not -1"}));
}

TEST(LargeMoments, AHundredMillionFloats) {
  if (on_simulator()) GTEST_SKIP() << "too slow";
  // 10000 + k / 64 for each k below 100, equally often.
  const auto values = us::make_transform_iterator(us::make_counting_iterator(0U),
                                                  us::cast<float>(_1 % 100U) / 64.F + 1e4F);
  const auto [mean, variance] = us::mean_and_variance(values, values + 100'000'000);
  EXPECT_FLOAT_EQ(mean, 1e4 + 49.5 / 64);
  EXPECT_NEAR(variance, 9999.0 / 12 / 64 / 64, 2e-6);
}

TEST(Nonzero, AtEachSize) {
  auto values = mapped<float>(random_values<int>(several_tiles(4)), [](int k) { return k % 2; });
  values[1] = NAN, values[2] = -0.F;
  for (const placement& where : placements(values.size())) {
    std::vector<us::long_> expected;
    for (std::size_t i = 0; i < where.size; ++i) {
      if (values[i] != 0) expected.push_back(static_cast<us::long_>(i));
    }
    const guarded<float> in(values, where.size, where.input_offset);
    const guarded<us::long_> out(expected.size(), where.output_offset);
    ASSERT_TRUE(us::nonzero(in.begin(), in.end(), out.begin()) == out.end()) << where;
    ASSERT_TRUE(begins(out.values(), expected)) << where;
  }
}

TEST(Nonzero, IndicesMustFitTheOutput) {
  us::vector<bool> mask(257, false);
  mask[255] = true;
  us::vector<uchar_> out(1, 9);
  EXPECT_TRUE(throws<us::invalid_argument>([&] { us::nonzero(mask, out.begin()); },
                                           {"256", "uchar", "wider"}));
  EXPECT_TRUE(holds(out, {9}));
  EXPECT_TRUE(us::nonzero(mask.begin(), mask.end() - 1, out.begin()) == out.end());
  EXPECT_TRUE(holds(out, {255}));
}

}  // namespace
