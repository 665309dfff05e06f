// Assignments of array expressions, against the host's arithmetic.
#include <cmath>

#include "support/checks.hpp"

namespace {

using ints = std::vector<int>;
using floats = std::vector<float>;

/// `function` of the elements of `a` and `b`, on the host.
template <class Result, class T, class Function>
std::vector<Result> paired(const std::vector<T>& a, const std::vector<T>& b, Function function) {
  std::vector<Result> results(a.size());
  for (std::size_t i = 0; i < a.size(); ++i) results[i] = static_cast<Result>(function(a[i], b[i]));
  return results;
}

/// Runs `function` on whole arrays, and on each pair of elements.
template <class T, class Function>
void expect_as_on_host(const std::vector<T>& a, const std::vector<T>& b, Function function) {
  using result = decltype(function(a[0], b[0]));
  const us::vector<T> x(a);
  const us::vector<T> y(b);
  us::vector<result> out(a.size());
  const auto cost = cost_of([&] { out = function(x, y); });
  EXPECT_EQ(cost.kernel_launches, 1U);
  EXPECT_TRUE(holds(out, paired<result>(a, b, function)));
}

TEST(Statements, AtEveryPlacement) {
  const floats values = random_values<float>(several_tiles(4));
  const us::vector<float> other(values);
  expect_writes<float, float>(values, mapped<float>(values, [](float v) { return v * 3 + v / 4; }),
                              [&](const auto& in, const auto& out) {
                                const auto y = us::slice(in.begin(), in.end());
                                us::slice(out, out + y.size()) =
                                    y * 3.F + us::slice(other, 0, y.size()) / 4.F;
                                return out + y.size();
                              });
}

TEST(Statements, ArithmeticAndBitOperators) {
  const ints a = random_values<int>(1003, 1);
  const ints b = mapped<int>(random_values<int>(1003, 2), [](int v) { return v + 9; });
  expect_as_on_host(
      a, b, [](const auto& x, const auto& y) { return (-x + 7) * +y - 1000 / y + x % y + x / y; });
  expect_as_on_host(a, b, [](const auto& x, const auto& y) {
    return ((x & y) | (~x ^ 21)) + (y << 3) + (4096 >> y);
  });
}

TEST(Statements, ComparisonsAndLogic) {
  expect_as_on_host(random_values<float>(1003, 1), random_values<float>(1003, 2),
                    [](const auto& x, const auto& y) {
                      return (x < y) + 2 * (x <= y) + 4 * (x == y) + 8 * (x != y) + 16 * (x > y) +
                             32 * (x >= y) + 64 * (x > 0 && y < x) + 128 * (x == y || x > y) +
                             256 * !(x < y) + 512 * (x && y) + 1024 * (2 == x);
                    });
}

TEST(Statements, MathAndSelect) {
  const floats a = random_values<float>(1003, 1);
  const floats b = random_values<float>(1003, 2);
  const us::vector<float> x(a);
  const us::vector<float> y(b);
  UPSWEEP_FUNCTION(float, twice, (float v), { return 2 * v; });
  const floats found = us::to_host(us::select(x < y, us::sqrt(y - x), exp(x / 8)) + twice(y) +
                                   us::max(x, 0.F) * us::sin(y) + us::cast<int>(abs(x) / 3));
  const floats expected = paired<float>(a, b, [](float u, float v) {
    return (u < v ? std::sqrt(v - u) : std::exp(u / 8)) + 2 * v + std::max(u, 0.F) * std::sin(v) +
           std::trunc(std::abs(u) / 3);
  });
  ASSERT_EQ(found.size(), expected.size());
  for (std::size_t i = 0; i < found.size(); ++i) ASSERT_NEAR(found[i], expected[i], 1e-5) << i;
}

TEST(Statements, CompoundAssignments) {
  const auto update = [](auto& x, const auto& y) {
    (x += y) *= 37;
    x -= y * 2;
    x /= y;
    x &= 1023;
    x |= y;
    x <<= y;
    x ^= 5;
    x >>= 2;
    x %= 1001;
  };
  const ints a = random_values<int>(1003, 1);
  const ints b = mapped<int>(random_values<int>(1003, 2), [](int v) { return v + 9; });
  us::vector<int> x(a);
  EXPECT_EQ(cost_of([&] { update(x, us::vector<int>(b)); }).kernel_launches, 10U);
  EXPECT_TRUE(holds(x, paired<int>(a, b, [&](int u, int v) { return update(u, v), u; })));
}

/// The 16 forms of `v1 = ±v2 (* or /) a ± v3 (* or /) b`, picked by the bits of `Form`.
template <unsigned Form>
auto scaled_sum(const auto& v2, const auto& a, const auto& v3, const auto& b) {
  const auto scaled = []<unsigned Divides>(const auto& v, const auto& factor) {
    if constexpr (Divides != 0) {
      return v / factor;
    } else {
      return v * factor;
    }
  };
  const auto first = [&] {
    if constexpr ((Form & 1) != 0) {
      return scaled.template operator()<Form & 2>(-v2, a);
    } else {
      return scaled.template operator()<Form & 2>(v2, a);
    }
  }();
  if constexpr ((Form & 4) != 0) {
    return first - scaled.template operator()<Form & 8>(v3, b);
  } else {
    return first + scaled.template operator()<Form & 8>(v3, b);
  }
}

/// `Homes` says which of `a` and `b` is on the device.
template <unsigned Form, unsigned Homes>
void expect_form() {
  SCOPED_TRACE(testing::Message() << "form " << Form << ", homes " << Homes);
  const floats y = random_values<float>(131, 1);
  const floats z = random_values<float>(131, 2);
  const us::vector<float> v2(y);
  const us::vector<float> v3(z);
  us::vector<float> v1(y.size());
  std::uint64_t most_programs = 1;
  for (const float value : {2.F, -8.F}) {
    const std::conditional_t<(Homes & 1) != 0, us::scalar<float>, float> a = value;
    const std::conditional_t<(Homes & 2) != 0, us::scalar<float>, float> b = 1 / value;
    const auto cost = cost_of([&] { v1 = scaled_sum<Form>(v2, a, v3, b); });
    EXPECT_EQ(cost.kernel_launches, 1U);
    EXPECT_LE(cost.source_builds + cost.binary_loads, std::exchange(most_programs, 0));
    EXPECT_TRUE(holds(v1, paired<float>(y, z, [&](float u, float v) {
                        return scaled_sum<Form>(u, value, v, 1 / value);
                      })));
  }
}

/// Every sign and operator meets every home of the two scalars.
TEST(Statements, TheSixteenForms) {
  []<unsigned... Form>(std::integer_sequence<unsigned, Form...>) {
    (expect_form<Form, (Form ^ Form >> 2 ^ (Form >> 2 & 1) << 1) & 3>(), ...);
  }
  (std::make_integer_sequence<unsigned, 16>());
}

template <class T>
void expect_not() {
  // Twice over, so that a CPU's vectors and its single elements both meet the values.
  const std::vector<T> mask{1, 1, 0, 1, 0, 1, 1, 0, 0, 1, 1, 0, 1, 0, 1, 1, 0, 0};
  const std::vector<T> opposite{0, 0, 1, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, 1, 0, 0, 1, 1};
  const us::vector<T> x(mask);
  us::vector<T> y(x.size());
  for (const std::size_t n : {9, 18}) {
    us::slice(y, 0, n) = !us::slice(x, 0, n);
    EXPECT_TRUE(begins(us::to_host(y.begin(), y.begin() + n), opposite)) << us::type_name<T>();
  }
}

TEST(Masks, NotOfEveryType) {
  expect_not<std::int8_t>(), expect_not<std::uint8_t>();
  expect_not<std::int16_t>(), expect_not<std::uint16_t>();
  expect_not<std::int32_t>(), expect_not<std::uint32_t>();
  expect_not<std::int64_t>(), expect_not<std::uint64_t>();
  expect_not<float>();
  if (has_double()) expect_not<double>();
}

TEST(Masks, AreAssignedCountedAndSelectedBy) {
  const us::vector<float> x{0.5F, -0.F, NAN, 3, -2};
  const us::vector<float> y{0.5F, 0.F, NAN, 1, 4};
  us::vector<bool> equal(5);
  equal = x == y;
  EXPECT_TRUE(holds(equal, {true, true, false, false, false}));
  const us::vector<us::half> zero = !x;
  EXPECT_TRUE(holds(us::vector<float>(zero), {0, 1, 0, 0, 0}));
  EXPECT_EQ(us::count(x != y), 3);
  EXPECT_EQ(us::to_host(us::select(equal || x > y, x, 9)), (floats{0.5F, 0, 9, 3, 9}));
}

TEST(Masks, OfWholeContainersAreAlsoStdsAnswer) {
  static_assert(std::totally_ordered<us::vector<int>>);
  const us::vector<int> x{1, 5};
  const us::vector<int> y{2, 3, 4};
  EXPECT_TRUE(x != y && x < y && x <= y && !(x == y) && !(x > y || x >= y));
  EXPECT_TRUE((x == ints{1, 5}));

  const us::vector<int>* const none = nullptr;
  const auto unreached = [] { return ADD_FAILURE(), true; };
  EXPECT_FALSE(none != nullptr && *none == x);
  EXPECT_TRUE(x != y || unreached());

  const us::vector<float> unordered{NAN};
  EXPECT_FALSE(unordered < us::vector<float>{1} || unordered >= us::vector<float>{1});
}

TEST(Statements, MismatchedLengthsThrowAndWriteNothing) {
  us::vector<int> x(5, 1);
  const us::vector<int> y(7, 2);
  const us::vector<int> none;
  for (const auto& statement : std::vector<std::function<void()>>{
           [&] { x = y + 1; }, [&] { x = x + y; }, [&] { x += y; }, [&] { x = x == y; },
           [&] { us::slice(x, 0, 5) = y; }, [&] { us::array<int, 5>() = y + 1; },
           [&] { static_cast<void>(us::vector<int>(x + y)); }, [&] { us::dot(x, y); },
           [&] { us::in_one_pass(us::lazy::sum(x), us::lazy::sum(y)); }}) {
    EXPECT_TRUE(throws<us::invalid_argument>(statement, {"lengths", "5", "7"}));
  }
  EXPECT_TRUE(throws<us::invalid_argument>([&] { x = none + 1; }, {"5 and 0"}));
  EXPECT_TRUE(throws<us::out_of_range>([&] { us::slice(x, 2, 6); }, {"2 to 6", "of 5"}));
  EXPECT_TRUE(throws<us::out_of_range>([&] { us::slice(x, 3, 2); }));
  EXPECT_TRUE(throws<us::invalid_argument>([&] { us::slice(x, 0, 5, 0); }, {"stride"}));
  EXPECT_TRUE(holds(x, ints(5, 1)));
}

TEST(Statements, OverlappingTheirTarget) {
  const ints values = random_values<int>(several_tiles(4));
  const std::size_t n = values.size();
  for (const std::size_t shift : {std::size_t{1}, std::size_t{17}, n / 4}) {
    us::vector<int> x(values);
    us::slice(x, shift, n - shift) +=
        us::slice(x, 0, n - 2 * shift) * 3 - us::slice(x, 2 * shift, n);
    ints expected = values;
    for (std::size_t i = shift; i < n - shift; ++i) {
      expected[i] += values[i - shift] * 3 - values[i + shift];
    }
    EXPECT_TRUE(holds(x, expected)) << shift;
  }
  us::vector<int> x(values);
  x -= us::slice(x, 0, n, -1) * 2 + x[0];
  const ints reversed(values.rbegin(), values.rend());
  EXPECT_TRUE(holds(
      x, paired<int>(values, reversed, [&](int u, int v) { return u - (v * 2 + values[0]); })));
}

TEST(Statements, OnSlices) {
  us::vector<int> x(8);
  const us::counting_iterator<int> zero;
  x = us::slice(zero, zero + 8);
  const auto odd = us::slice(x, 1, 8, 2);
  const auto even = us::slice(x, 0, 8, 2);
  odd = even;
  EXPECT_TRUE(holds(x, {0, 0, 2, 2, 4, 4, 6, 6}));
  us::slice(odd, 1, 3) = 9;
  EXPECT_TRUE(holds(x, {0, 0, 2, 9, 4, 9, 6, 6}));
  EXPECT_EQ(us::to_host(us::slice(x, 1, 6, -2)), (ints{9, 9, 0}));
  EXPECT_EQ(us::to_host(us::slice(x + 1, 2, 4) + 1), (ints{4, 11}));
  EXPECT_TRUE(us::slice(x, 0, 0, -3).empty());

  // As with `std`, copying into a vector that is large enough keeps its iterators.
  const us::vector<int> ones(8, 1);
  x = ones;
  EXPECT_EQ(us::to_host(even), ints(4, 1));
}

TEST(Statements, SwappingSlicesExchangesElements) {
  us::vector<int> x{1, 2, 3, 4};
  auto front = us::slice(x, 0, 2);
  auto back = us::slice(x, 2, 4);
  using std::swap;
  swap(front, back);
  EXPECT_TRUE(holds(x, {3, 4, 1, 2}));
  EXPECT_EQ(back[1], 2);
  EXPECT_TRUE(throws<us::out_of_range>([&] { front[2]; }));
}

TEST(Statements, AClosureSeesTheTargetAsItWas) {
  const ints values = random_values<int>(several_tiles(4));
  us::vector<int> x(values);
  UPSWEEP_CLOSURE(int, at, (int i), (x), { return x[i]; });
  const us::counting_iterator<int> zero;
  x = at(static_cast<int>(x.size()) - 1 - us::slice(zero, zero + x.size()));
  EXPECT_TRUE(holds(x, ints(values.rbegin(), values.rend())));
}

int step(const us::vector<float>& /*state*/, float /*time*/) { return 1; }

struct derived : us::vector<int> {};

TEST(Statements, LeaveUsersFunctionsAndClassesAlone) {
  EXPECT_EQ(step(us::vector<float>(), 0.5), 1);
  const bool equal = derived() == derived();
  EXPECT_TRUE(equal);
}

TEST(Statements, OnEveryContainer) {
  ints host{1, 2, 3};
  const us::array<int, 3> tens{10, 20, 30};
  us::array<int, 3> sums = tens + 1;
  us::vector<int> grown;
  {
    us::mapped_view view(host);
    view = view + sums;
    sums += view;
    grown = sums + 1;
  }
  EXPECT_EQ(host, (ints{12, 23, 34}));
  EXPECT_TRUE(holds(grown, {24, 45, 66}));
  sums = 4;
  EXPECT_EQ(us::to_host(sums), ints(3, 4));
  us::vector<int> none;
  none = none + 1;
  EXPECT_TRUE(none.empty());
}

TEST(Statements, OnMembersAndVectorTypes) {
  const us::vector<affine> maps{{2, 3}, {4, 5}};
  const us::vector<us::float2_> points{{1, 2}, {3, 4}};
  const us::vector<us::float2_> moved = points * us::field<uint_>("scale")(maps);
  EXPECT_EQ(us::to_host(us::dot<us::float2_>()(moved, points) + us::get<1>(moved)),
            (floats{14, 116}));
  EXPECT_EQ(us::sum(moved), us::float2_(14, 20));
}

TEST(Statements, AnExpressionIsARangeThatOwnsItsArrays) {
  const us::command_queue queue(us::context(us::system::default_device()),
                                us::system::default_device());
  const auto squares = [&] {
    const us::vector<int> x({1, 2, 3}, queue);
    return x * x;
  }();
  us::vector made = squares;
  EXPECT_EQ(made.get_queue().get(), queue.get());
  us::inclusive_scan(squares, made.begin());
  EXPECT_TRUE(holds(made, {1, 5, 14}));
  EXPECT_TRUE(throws<us::invalid_argument>([&] { made += us::vector<int>(3); }, {"contexts"}));
}

}  // namespace
