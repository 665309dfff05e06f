// Standard functors, placeholder expressions and traced lambdas. A tuple of results makes one
// kernel.
#include <cmath>
#include <locale>

#include "support/evaluate.hpp"

namespace {

TEST(Expression, IntegerOperators) {
  expect_as_on_host(std::vector{-17, -1, 0, 1, 6, 1000}, [](auto x) {
    return std::tuple(x + 3, 3 - x, x * x, x / 4, x % 4, -x, +x, ~x, x & 6, x | 6, x ^ 6,
                      (x & 7) << 3, x >> 1, (x + 1) * (x - 2) - -x);
  });
}

TEST(Expression, TestsGiveBools) {
  expect_as_on_host(std::vector{-1.F, -0.F, 0.25F, 1.F, NAN, INFINITY}, [](auto x) {
    return std::tuple((x < 1), x <= 1, (x > 0), x >= 0, x == 0, x != 1, !x, x && true, x || false,
                      (x > 0) + (x > -1), x == INFINITY);
  });
}

TEST(Expression, PromotesAsCppDoes) {
  expect_as_on_host(std::vector<uchar_>{0, 1, 200, 255}, [](auto x) {
    return std::tuple(x + x, -x, ~x, x << 9, x - 1U, x * 0.5F, x * (ulong_{1} << 40), x + true);
  });
}

TEST(Expression, FloatArithmeticIsNotContracted) {
  // A fused multiply-add would keep the product's last bit.
  const auto results = on_device(std::vector{1 + 0x1p-12F}, _1 * _1 - (1 + 0x1p-11F));
  EXPECT_EQ(results.front(), 0.F);
}

TEST(Expression, DoubleConstantsAreExact) {
  SKIP_WITHOUT_DOUBLE();
  expect_as_on_host(std::vector{0.0, 0.12345678901234568}, [](auto x) {
    return std::pair(x + 0.12345678901234568, x == 0.12345678901234568);
  });
}

TEST(Expression, SelectAndCast) {
  expect_as_on_host(std::vector{-2.5F, 0.F, 0.5F, 200.75F}, [](auto x) {
    const auto whole = us::cast<int>(x);
    return std::tuple(us::select(x > 0, x, 0), us::select(x, 1, 2),
                      us::select(whole != 0, 100 / us::select(whole, whole, 1), -1),
                      us::cast<bool>(x), us::cast<uchar_>(whole),
                      us::cast<float>(us::cast<us::half>(x / 3)),
                      us::select(x < 0, affine{1, 2}, affine{3, 4}));
  });
}

TEST(Expression, VectorTypes) {
  expect_as_on_host(random_values<us::int4_>(5), [](auto v) {
    return std::tuple(v + v, v * 2, 7 - v, -v, v ^ us::int4_(1, 2, 3, 4), v == v * 1, v != v * 2);
  });
}

TEST(Expression, Enumerations) {
  enum class colour : uchar_ { red, green };
  expect_as_on_host(std::vector{colour::red, colour::green}, [](auto c) {
    return std::pair(us::select(c == colour::red, colour::green, colour::red), us::cast<int>(c));
  });
}

TEST(Expression, PlaceholdersMatchLambdas) {
  const int gain = 3;
  EXPECT_EQ(on_device(std::vector{-2, 5}, us::select(_1 > 0, _1 * gain + 1, 0)),
            (std::vector{0, 16}));
  us::vector<float> x{1, 2};
  const us::vector<float> y{16, 25};
  us::transform(x, y.begin(), x.begin(), _1 * gain + us::sqrt(_2));
  const std::vector<float> results = us::to_host(x);
  EXPECT_FLOAT_EQ(results[0], 7);
  EXPECT_FLOAT_EQ(results[1], 11);
}

TEST(Expression, TakesAnElementOfAVectorAsAValue) {
  us::vector<int> x{10, 20};
  us::transform(x, x.begin(), _1 - x[0]);
  EXPECT_TRUE(holds(x, {0, 10}));
}

template <class... Functors>
void expect_functors_as_on_host(const Functors&... functors) {
  const us::vector<int> x{-7, 0, 3, 300};
  const us::vector<int> y{2, 5, 3, 100};
  us::vector<std::tuple<decltype(functors(0, 0))...>> out(x.size());
  us::transform(x, y.begin(), out.begin(), [&](auto a, auto b) {
    return std::tuple(us::detail::call_with(functors, a, b)...);
  });
  for (std::size_t i = 0; i < x.size(); ++i)
    EXPECT_EQ(out[i].read(), std::tuple(functors(x[i], y[i])...));
}

TEST(Expression, StandardFunctors) {
  expect_functors_as_on_host(std::plus<>{}, std::minus<int>{}, std::multiplies<>{},
                             std::divides<float>{}, std::modulus<>{}, std::bit_and<>{},
                             std::bit_or<int>{}, std::bit_xor<>{}, us::plus<uchar_>{});
  expect_functors_as_on_host(std::equal_to<>{}, std::not_equal_to<int>{}, std::less<>{},
                             std::less<uint_>{}, std::less_equal<>{}, std::greater<int>{},
                             std::greater_equal<>{}, std::logical_and<>{}, std::logical_or<int>{},
                             std::ranges::less{});
}

TEST(Expression, UnaryFunctors) {
  EXPECT_EQ(on_device(std::vector{0, 4}, std::logical_not<int>{}), (std::vector{true, false}));
  EXPECT_EQ(on_device(std::vector{0, 4}, std::identity{}), (std::vector{0, 4}));
  EXPECT_EQ(on_device(std::vector{0, 4}, us::convert<float>{}), (std::vector{0.F, 4.F}));
}

TEST(Expression, TheGlobalLocaleHasNoEffect) {
  struct german : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
    char do_thousands_sep() const override { return '.'; }
    std::string do_grouping() const override { return "\3"; }
  };
  const std::locale before = std::locale::global(std::locale(std::locale(), new german));
  us::vector<float> x{1, 2};
  EXPECT_NO_THROW(us::transform_inclusive_scan(x, x.begin(), std::plus{}, _1 * 1234.5F - 0.25F));
  std::locale::global(before);
  EXPECT_TRUE(holds(x, {1234.25F, 3703.F}));
}

}  // namespace
