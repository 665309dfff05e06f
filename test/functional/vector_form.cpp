// On a CPU, expressions of scalars run on 16 elements at once. Both forms must agree with the host.
#include <cmath>
#include <numeric>

#include "support/checks.hpp"

namespace {

template <class T, class Function>
void expect_as_on_host(Function function) {
  using result = decltype(function(T()));
  const auto values = random_values<T>(1003);
  us::vector<result> results(values.size());
  us::transform(us::vector<T>(values), results.begin(), function);
  EXPECT_TRUE(holds(results, mapped<result>(values, function)));
}

TEST(VectorForm, ConditionsOnBytes) {
  expect_as_on_host<char>([](auto c) { return c == ' ' || !(c < -9 || c > 13) || !c; });
}

TEST(VectorForm, ConversionsAndChoices) {
  expect_as_on_host<short>([](auto x) {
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
