// Sums, norms, extreme values and tests of array expressions, alone and in one pass.
#include <cmath>
#include <numeric>

#include "support/checks.hpp"

namespace {

namespace lazy = us::lazy;

TEST(ArrayReductions, InOnePassAtEveryPlacement) {
  const std::vector<float> values = random_values<float>(several_tiles(4));
  const std::vector<int> weights = random_values<int>(values.size(), 2);
  const us::vector<int> all_weights(weights);
  for (const placement& where : placements(values.size())) {
    if (where.size == 0) continue;
    const guarded<float> in(values, where.size, where.input_offset);
    const auto x = us::slice(in.begin(), in.end());
    const auto w = us::slice(all_weights, 0, where.size);
    const auto [sum, dot, low, high, positive, length] =
        us::in_one_pass(lazy::sum(w), lazy::dot(x, w), lazy::min_value(x + w), lazy::max_value(w),
                        lazy::count(x > 0), lazy::norm_2(x));

    const auto first = values.begin();
    const auto last = first + where.size;
    const auto least = [](float a, float b) { return std::min(a, b); };
    SCOPED_TRACE(where);
    ASSERT_EQ(sum, std::accumulate(weights.begin(), weights.begin() + where.size, 0));
    ASSERT_EQ(dot, std::inner_product(first, last, weights.begin(), 0.F));
    ASSERT_EQ(low,
              std::inner_product(first, last, weights.begin(), INFINITY, least, std::plus<>{}));
    ASSERT_EQ(high, *std::max_element(weights.begin(), weights.begin() + where.size));
    ASSERT_EQ(positive, std::count_if(first, last, [](float v) { return v > 0; }));
    ASSERT_FLOAT_EQ(length, std::sqrt(std::inner_product(first, last, first, 0.0)));
  }
}

TEST(ArrayReductions, EachAlone) {
  const us::vector<float> x{3, -4, 0, 12};
  const us::vector<float> y{1, 2, 3, -1};
  static_assert(std::is_same_v<decltype(us::dot(x, y)), float>);
  EXPECT_EQ(us::sum(x), 11);
  EXPECT_EQ(dot(x, y), -17);
  EXPECT_EQ(us::norm_1(x - y), 24);
  EXPECT_EQ(us::norm_2(x), 13);
  EXPECT_EQ(us::norm_inf(-x, second_queue()), 12);
  EXPECT_EQ(us::min_value(x), -4);
  EXPECT_EQ(us::max_value(x), 12);
  EXPECT_EQ(us::count(x), 3);
  EXPECT_TRUE(us::any(x > 11.F));
  EXPECT_FALSE(us::any(x > 12.F));
  EXPECT_TRUE(us::all(y));
  EXPECT_FALSE(us::all(x));
}

TEST(ArrayReductions, IntoTargets) {
  const us::vector<float> x{3, -4, 0, 12};
  us::vector<float> cells(2);
  float on_host = 0;
  us::sum(x, cells.begin() + 1);
  us::dot(x, x, &on_host);
  EXPECT_TRUE(holds(cells, {0, 11}));
  EXPECT_EQ(on_host, 169);

  us::scalar<bool> any;
  us::scalar<bool> all = true;
  us::scalar<int> length;
  const auto cost = cost_of([&] {
    us::in_one_pass(std::tie(any, all, length), lazy::any(x), lazy::all(x), lazy::norm_2(x));
  });
  EXPECT_EQ(cost.kernel_launches, 1U);
  EXPECT_EQ(std::tuple(any.read(), all.read(), length.read()), std::tuple(true, false, 13));
}

TEST(ArrayReductions, OfNothing) {
  const us::vector<float> none;
  EXPECT_EQ(us::in_one_pass(lazy::sum(none), lazy::dot(none, none), lazy::norm_1(none),
                            lazy::norm_2(none), lazy::norm_inf(none)),
            std::tuple(0.F, 0.F, 0.F, 0.F, 0.F));
  EXPECT_TRUE(us::all(none) && !us::any(none));
  us::scalar<float> target = 5;
  EXPECT_TRUE(throws<us::invalid_argument>([&] { us::min_value(none); }, {"empty"}));
  EXPECT_TRUE(throws<us::invalid_argument>([&] { us::max_value(none, &target); }, {"empty"}));
  EXPECT_EQ(target.read(), 5);
  us::sum(none, &target);
  EXPECT_EQ(target.read(), 0);
}

TEST(ArrayReductions, IntegersTakeSixtyFourBits) {
  const us::vector<int> x{INT_MIN, INT_MIN, 1};
  const us::vector<int> y{1 << 20, 0, 0};
  const us::vector<std::int64_t> least{INT64_MIN, 0, 0};
  const auto [sum, dot, norm_1, norm_inf] = us::in_one_pass(
      lazy::sum(x), lazy::dot(x, y), lazy::norm_1(x), lazy::norm_inf(least), second_queue());
  EXPECT_EQ(sum, 1 - (std::int64_t{1} << 32));
  EXPECT_EQ(dot, -(std::int64_t{1} << 51));
  EXPECT_EQ(norm_1, (std::uint64_t{1} << 32) + 1);
  EXPECT_EQ(norm_inf, std::uint64_t{1} << 63);
  static_assert(std::is_same_v<decltype(us::dot(x, us::vector<unsigned>())), std::int64_t>);
}

TEST(ArrayReductions, WidenToTheirTarget) {
  SKIP_WITHOUT_DOUBLE();
  const us::vector<float> x{0x1p30F, 1, 1, -0x1p30F, 0x1p30F};
  us::scalar<double> total;
  us::sum(x, &total);
  EXPECT_EQ(total.read(), 0x1p30 + 2);
}

template <class T>
void expect_norms_at_every_scale() {
  using limits = std::numeric_limits<T>;
  const std::vector<T> values = random_values<T>(1000);
  const auto norm_of = [](const std::vector<T>& elements) {
    return us::norm_2(us::vector<T>(elements));
  };
  // Spread over 14 powers of two, so that they straddle each threshold in turn.
  for (int exponent = limits::min_exponent; exponent < limits::max_exponent - 20; exponent += 3) {
    std::vector<T> scaled(values.size());
    double squares = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
      const T value = std::ldexp(values[i], static_cast<int>(i % 11));
      squares += double{value} * value;
      scaled[i] = std::ldexp(value, exponent);
    }
    ASSERT_NEAR(std::ldexp(norm_of(scaled), -exponent) / std::sqrt(squares), 1,
                4 * limits::epsilon())
        << exponent;
  }
  EXPECT_EQ(norm_of({limits::min(), 1, -limits::max()}), limits::max());
  EXPECT_EQ(norm_of({0, limits::min()}), limits::min());
  EXPECT_EQ(norm_of({0, 0}), 0);
  EXPECT_EQ(norm_of({limits::max(), limits::max()}), limits::infinity());
  EXPECT_EQ(norm_of({1, -limits::infinity()}), limits::infinity());
  for (const T other : {T(0), limits::min(), T(1), limits::max()}) {
    EXPECT_TRUE(std::isnan(norm_of({other, limits::quiet_NaN()}))) << other;
  }
}

TEST(ArrayReductions, Norm2NeitherOverflowsNorUnderflows) {
  expect_norms_at_every_scale<float>();
  if (has_double()) expect_norms_at_every_scale<double>();
}

TEST(ArrayReductions, ExtremeValuesPropagateNaN) {
  us::vector<float> x(several_tiles(4), 1.F);
  for (const std::size_t at : {std::size_t{0}, x.size() / 2, x.size() - 1}) {
    x[at] = NAN;
    EXPECT_TRUE(std::isnan(us::min_value(x)) && std::isnan(us::max_value(x)) &&
                std::isnan(us::norm_inf(-x)))
        << at;
    x[at] = 1;
  }
}

TEST(ArrayReductions, LongSumsInOnePassStayAccurateAndRepeat) {
  const us::vector<float> x(20'000'000, 0.1F);
  const auto totals = [&] {
    return us::in_one_pass(lazy::max_value(x), lazy::sum(x), lazy::norm_2(x));
  };
  const auto first = totals();
  EXPECT_EQ(std::get<0>(first), 0.1F);
  EXPECT_NEAR(std::get<1>(first) / (0.1 * x.size()), 1, 2e-6);
  EXPECT_NEAR(std::get<2>(first) / (0.1 * std::sqrt(x.size())), 1, 2e-6);
  for (int run = 0; run < 5; ++run) EXPECT_EQ(totals(), first);
}

}  // namespace
