// On a CPU, expressions of scalars run on 16 elements at once. Both forms must agree with the host.
#include <cmath>
#include <numeric>

#include "support/evaluate.hpp"

namespace {

TEST(VectorForm, ConditionsOnBytes) {
  expect_as_on_host(random_values<char>(1003),
                    [](auto c) { return c == ' ' || !(c < -9 || c > 13) || !c; });
}

TEST(VectorForm, ConversionsAndChoices) {
  expect_as_on_host(random_values<short>(1003), [](auto x) {
    return us::select(x & 4, us::cast<us::long_>(x) * 3, us::cast<uchar_>(~x >> 2)) +
           us::cast<bool>(x & 6);
  });
}

TEST(VectorForm, ADivisionStaysBehindItsCondition) {
  const auto values = random_values<uchar_>(1003);
  us::vector<int> results(values.size());
  us::transform(us::vector<uchar_>(values), results.begin(), us::select(_1 & 3, 99 / (_1 & 3), -1));
  EXPECT_TRUE(holds(results, mapped<int>(values, [](int x) { return x & 3 ? 99 / (x & 3) : -1; })));
}

TEST(VectorForm, AHugeAngleLeavesItsNeighboursAlone) {
  us::vector<float> x(64, 0.004F);
  x[3] = 1e7F;
  us::transform(x, x.begin(), us::sin(_1) + us::cos(_1) + us::tan(_1));
  EXPECT_NEAR(x[0], std::sin(0.004F) + std::cos(0.004F) + std::tan(0.004F), 1e-6F);
}

TEST(VectorForm, BuiltInFunctions) {
  std::vector<float> values(1003);
  std::iota(values.begin(), values.end(), -500.F);
  us::vector<float> x(values);
  us::transform(x, x.begin(), us::max(us::sqrt(us::abs(_1)), 3) + us::signbit(_1) + us::length(_1));
  const std::vector<float> results = us::to_host(x);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const float size = std::abs(values[i]);
    EXPECT_NEAR(results[i], std::max(std::sqrt(size), 3.F) + std::signbit(values[i]) + size, 1e-3F);
  }
}

}  // namespace
