// OpenCL's built-in functions, many to a kernel.
#include <bit>
#include <cmath>
#include <numbers>

#include "support/evaluate.hpp"

namespace {

using std::acos, std::acosh, std::asin, std::atan, std::cos, std::hypot, std::sin, std::sqrt,
    std::tan;

constexpr float pi = std::numbers::pi_v<float>;

/// Checks that `traced` and `host` give tuples of nearly equal numbers.
template <class Traced, class Host>
void expect_near_host(Traced traced, Host host) {
  const std::vector<float> inputs{0.125F, 0.3F, 0.8F};
  const auto results = on_device(inputs, traced);
  const auto listed = [](const auto& tuple) {
    return std::apply([](auto... each) { return std::vector{static_cast<float>(each)...}; }, tuple);
  };
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const std::vector<float> actual = listed(results[i]);
    const std::vector<float> expected = listed(host(inputs[i]));
    ASSERT_EQ(actual.size(), expected.size());
    for (std::size_t f = 0; f < actual.size(); ++f) {
      EXPECT_NEAR(actual[f], expected[f], 1e-5F * (1 + std::abs(expected[f])))
          << "function " << f << " of " << inputs[i];
    }
  }
}

/// One lambda serves both sides: ADL finds the device's functions, and <cmath> has the host's.
template <class Function>
void expect_near_host(Function function) {
  expect_near_host(function, function);
}

TEST(Math, Trigonometry) {
  expect_near_host([](auto x) {
    return std::tuple(sin(x), cos(x), tan(x), asin(x), acos(x), atan(x), atan2(x, 2.F), sinh(x),
                      cosh(x), tanh(x), asinh(x), acosh(x + 1), atanh(x));
  });
}

TEST(Math, PowersAndLogarithms) {
  expect_near_host([](auto x) {
    return std::tuple(exp(x), exp2(x), expm1(x), log(x), log2(x), log10(x), log1p(x), logb(x),
                      sqrt(sqrt(x)), cbrt(x), pow(x, 1.5F), hypot(x, 2.F), erf(x), erfc(x),
                      tgamma(x), lgamma(x));
  });
}

TEST(Math, RoundingAndRemainders) {
  expect_near_host([](auto x) {
    const auto y = x * 20 - 5;
    return std::tuple(ceil(y), floor(y), trunc(y), round(y), rint(y), fabs(y), copysign(x, y),
                      fdim(y, x), fmin(x, y), fmax(x, y), fmod(y, 0.75F), remainder(y, 0.75F),
                      fma(x, y, x), nextafter(x, y));
  });
}

TEST(Math, FunctionsThatOnlyOpenclHas) {
  expect_near_host(
      [](auto x) {
        return std::tuple(sinpi(x), cospi(x), tanpi(x), asinpi(x), acospi(x), atanpi(x),
                          atan2pi(x, 2.F), degrees(x), radians(x), exp10(x), rsqrt(x), powr(x, 2.F),
                          sign(-x), step(0.5F, x), mad(x, x, 1.F), mix(2.F, 4.F, x),
                          smoothstep(0.F, 1.F, x), maxmag(x, -0.5F), minmag(x, -0.5F));
      },
      [](float x) {
        return std::tuple(sin(pi * x), cos(pi * x), tan(pi * x), asin(x) / pi, acos(x) / pi,
                          atan(x) / pi, atan2(x, 2) / pi, x * 180 / pi, x * pi / 180, pow(10, x),
                          1 / sqrt(x), x * x, -1, x >= 0.5F, x * x + 1, 2 + 2 * x,
                          x * x * (3 - 2 * x), x > 0.5F ? x : -0.5F, x < 0.5F ? x : -0.5F);
      });
}

TEST(Math, Geometry) {
  expect_near_host(
      [](auto x) {
        const auto v = us::float4_(3, 4, 0, 0) * x;
        const us::float4_ east(1, 0, 0, 0);
        return std::tuple(length(v), distance(v, east), dot(v, east), us::get<1>(normalize(v)),
                          us::get<2>(cross(v, east)), us::get<1>(sqrt(v)), us::get<0>(max(v, 1.F)));
      },
      [](float x) {
        return std::tuple(5 * x, hypot(3 * x - 1, 4 * x), 3 * x, 0.8, -4 * x, sqrt(4 * x),
                          fmax(3 * x, 1));
      });
}

TEST(Math, Integers) {
  const auto results = on_device(std::vector{-6}, [](auto x) {
    const auto u = us::cast<uint_>(x);
    return std::tuple(abs(x), abs(u), min(x, 2), max(x, 2), clamp(x, -3, 3), clz(-x), popcount(u),
                      add_sat(u, 9U), sub_sat(x, INT32_MAX), hadd(x, 9), rhadd(x, 9), mul24(x, 3),
                      mad24(x, 3, 1), mul_hi(u, 4U), mad_hi(u, 4U, 1U), mad_sat(u, u, 1U),
                      clz(us::cast<uchar_>(-x)));
  });
  EXPECT_EQ(results.front(), std::tuple(6, 0xffff'fffaU, -6, 2, -3, 29, 30U, UINT32_MAX, INT32_MIN,
                                        1, 2, -18, -17, 3U, 4U, UINT32_MAX, uchar_{5}));
}

TEST(Math, Classification) {
  expect_as_on_host(std::vector{1.F, -0.F, -INFINITY, NAN}, [](auto x) {
    using std::isfinite, std::isinf, std::isnan, std::isnormal, std::signbit;
    return std::tuple(isfinite(x), isinf(x), isnan(x), isnormal(x), signbit(x));
  });
}

TEST(Math, MinAndMaxPropagateNanFromEitherSide) {
  const auto results = on_device(std::vector{NAN, -0.F}, [](auto x) {
    return std::tuple(
        isnan(min(x, 0.F)) + isnan(min(0.F, x)) + isnan(max(x, 0.F)) + isnan(max(0.F, x)),
        isnan(fmin(x, 0.F)) + isnan(fmax(0.F, x)), min(x, 0.F) == 0);
  });
  EXPECT_EQ(results, (std::vector{std::tuple(4, 0, false), std::tuple(0, 0, true)}));
}

TEST(Math, AsFunctors) {
  EXPECT_EQ(on_device(std::vector{-2, 3}, us::fabs<float>{}), (std::vector{2.F, 3.F}));
}

}  // namespace
