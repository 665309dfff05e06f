#include "support/checks.hpp"

namespace {

using ints = us::buffer_iterator<int>;
static_assert(std::random_access_iterator<ints>);
static_assert(std::random_access_iterator<us::buffer_iterator<const int>>);
static_assert(std::random_access_iterator<us::counting_iterator<int>>);
static_assert(std::random_access_iterator<us::constant_iterator<affine>>);
static_assert(std::random_access_iterator<us::zip_iterator<std::tuple<ints, ints>>>);
static_assert(std::random_access_iterator<us::transform_iterator<ints, decltype(us::abs(_1) + 1)>>);
static_assert(std::random_access_iterator<us::transform_iterator<ints, us::function<int(int)>>>);
static_assert(std::random_access_iterator<
              us::transform_iterator<us::buffer_iterator<affine>, us::field<uint_>>>);
static_assert(!us::device_output<us::buffer_iterator<const int>>);
static_assert(!us::device_output<us::zip_iterator<std::tuple<ints, us::counting_iterator<int>>>>);

/// Checks the arithmetic of `first`, and that the host and the device both read `expected` from it.
template <class It>
void expect_iterates(const It& first, const std::vector<typename It::value_type>& expected) {
  using T = typename It::value_type;
  const auto size = static_cast<std::ptrdiff_t>(expected.size());
  It it = first;
  for (std::ptrdiff_t i = 0; i < size; ++i) {
    EXPECT_EQ(it - first, i);
    EXPECT_EQ(static_cast<T>(first[i]), expected[i]);
    EXPECT_EQ(static_cast<T>(*it++), expected[i]);
  }
  EXPECT_TRUE(it == size + first && it > first && first <= it - size);
  EXPECT_EQ(us::to_host(first, it), expected);
  it = first;
  EXPECT_EQ(us::to_host(++it, first + size), std::vector(expected.begin() + 1, expected.end()));
}

TEST(Iterators, Buffer) {
  us::vector<int> x{1, 2, 3, 4};
  expect_iterates(us::make_buffer_iterator<int>(x.get_buffer(), 1), {2, 3, 4});
  EXPECT_EQ(x.cend() - x.begin(), 4);
  EXPECT_TRUE(x.begin() == x.cbegin());
  x.begin().write(9, second_queue());
  EXPECT_EQ(x.begin().read(), 9);
}

TEST(Iterators, BufferKeepsItsMemoryAlive) {
  const ints first = us::vector<int>{5, 6}.begin();
  expect_iterates(first, {5, 6});
}

TEST(Iterators, Counting) {
  expect_iterates(us::make_counting_iterator(-1), {-1, 0, 1});
  expect_iterates(us::make_counting_iterator(0.5F), {0.5F, 1.5F});
  expect_iterates(us::make_counting_iterator<uchar_>(254), {254, 255, 0});
  EXPECT_EQ(us::make_counting_iterator(INT32_MAX) - us::make_counting_iterator(INT32_MIN),
            UINT32_MAX);
  EXPECT_EQ(us::reduce(us::make_counting_iterator(1), us::make_counting_iterator(101)), 5050);
}

TEST(Iterators, Constant) {
  expect_iterates(us::make_constant_iterator(padded{1, 2, 3}), {{1, 2, 3}, {1, 2, 3}});
  EXPECT_EQ(us::make_constant_iterator(7, 10) - us::make_constant_iterator(7, 4), 6);
}

TEST(Iterators, TransformOfTransform) {
  const us::vector<int> x{1, 2, 3};
  const auto shifted = us::make_transform_iterator(x.begin(), _1 + 10);
  expect_iterates(us::make_transform_iterator(shifted, _1 * 0.5F), {5.5F, 6.F, 6.5F});
  EXPECT_EQ((shifted + 3).base(), x.end());
}

TEST(Iterators, ZipOfEveryKind) {
  const us::vector<int> x{1, 2};
  const auto inner =
      us::make_zip_iterator(us::make_counting_iterator(5), us::make_constant_iterator(0.5F));
  expect_iterates(us::make_zip_iterator(
                      std::tuple(x.begin(), inner, us::make_transform_iterator(x.begin(), -_1))),
                  {{1, {5, 0.5F}, -1}, {2, {6, 0.5F}, -2}});
}

TEST(Iterators, ZipWritesEveryMember) {
  const auto values = random_values<uint_>(several_tiles(8));
  const guarded<uchar_> bytes(values.size(), 1);
  const guarded<ulong_> longs(values.size(), 3);
  us::transform(us::vector<uint_>(values), us::make_zip_iterator(bytes.begin(), longs.begin()),
                us::make_pair(_1, _1));
  EXPECT_TRUE(begins(bytes.values(), converted<uchar_>(values)));
  EXPECT_TRUE(begins(longs.values(), converted<ulong_>(values)));
}

TEST(Iterators, ZipTakesHostTuplesAndSwapsInPlace) {
  us::vector<int> x(2);
  us::vector<int> y(2);
  const auto both = us::make_zip_iterator(x.begin(), y.begin());
  us::copy(std::vector{std::tuple(1, 2), std::tuple(3, 4)}, both);
  us::copy(both, both + 2, us::make_zip_iterator(y.begin(), x.begin()));
  EXPECT_TRUE(holds(x, {2, 4}));
  EXPECT_TRUE(holds(y, {1, 3}));
}

}  // namespace
