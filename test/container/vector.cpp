#include <list>
#include <numeric>
#include <sstream>

#include "support/checks.hpp"

namespace {

static_assert(std::is_nothrow_move_constructible_v<us::vector<int>>);
static_assert(std::is_same_v<decltype(us::vector(std::list<float>{})), us::vector<float>>);

TEST(Vector, Constructors) {
  EXPECT_TRUE(us::vector<int>().empty());
  EXPECT_TRUE(us::vector<int>(0).empty());
  EXPECT_TRUE(holds(us::vector<int>(3), {0, 0, 0}));
  EXPECT_TRUE(holds(us::vector<int>(1000, 77), std::vector(1000, 77)));
  EXPECT_TRUE(holds(us::vector<int>(5000, 77), std::vector(5000, 77)));
  EXPECT_TRUE(holds(us::vector<int>{1000, 77}, {1000, 77}));
  EXPECT_TRUE(holds(us::vector<int>(std::list{1.5, 2.5}), {1, 2}));
  EXPECT_TRUE(holds(us::vector<bool>(std::vector{true, false}), {true, false}));
  EXPECT_TRUE(holds(us::vector<float>(us::vector<int>{1, 2}), {1, 2}));

  std::istringstream text("3 1 4");
  EXPECT_TRUE(holds(us::vector<int>(std::istream_iterator<int>(text), {}), {3, 1, 4}));
}

TEST(Vector, FromFancyIteratorsInOneLaunch) {
  const auto negated = us::make_transform_iterator(us::make_counting_iterator(1), _1 * -1);
  us::vector<int> x;
  EXPECT_EQ(cost_of([&] { x.assign(negated, negated + 3); }).kernel_launches, 1U);
  EXPECT_TRUE(holds(x, {-1, -2, -3}));
}

TEST(Vector, CopiesAreDeepAndMovesKeepTheBuffer) {
  us::vector<int> x{1, 2};
  us::vector<int> copy = x;
  copy[0] = 9;
  EXPECT_TRUE(holds(x, {1, 2}));
  const cl_mem memory = x.get_buffer();
  us::vector<int> moved = std::move(x);
  EXPECT_EQ(moved.get_buffer().get(), memory);
  x = copy;
  swap(x, moved);
  EXPECT_TRUE(holds(x, {1, 2}));
  EXPECT_TRUE(holds(moved, {9, 2}));
}

TEST(Vector, BelongsToAQueue) {
  EXPECT_EQ(us::vector<int>(1).get_queue().get(), us::system::default_queue().get());
  us::vector<int> x(2, 5, second_queue());
  EXPECT_EQ(us::vector<int>(x).get_queue().get(), second_queue().get());
  const us::vector<int> other{1, 2, 3};
  x = other;
  EXPECT_EQ(x.get_queue().get(), second_queue().get());
  EXPECT_TRUE(holds(x, {1, 2, 3}));
}

TEST(Vector, ElementsActAsReferences) {
  us::vector<int> x{1, 2, 3};
  x[0] += 10;
  x.back() = x.front();
  EXPECT_EQ(x[1]++, 2);
  swap(x[0], x[1]);
  EXPECT_TRUE(holds(x, {3, 11, 11}));
  EXPECT_EQ(std::vector<int>(x.crbegin(), x.crend()), (std::vector{11, 11, 3}));
  std::reverse(x.begin(), x.end());
  EXPECT_EQ(std::accumulate(x.begin(), x.end() - 1, 0), 22);
}

TEST(Vector, EmplacesAggregatesAndPairs) {
  us::vector<affine> maps;
  EXPECT_TRUE(maps.emplace_back(1U, 2U) == (affine{1, 2}));
  us::vector<std::pair<int, float>> pairs(1);
  pairs.emplace(pairs.begin(), 3, 4.F);
  EXPECT_TRUE(holds(pairs, {{3, 4.F}, {0, 0.F}}));
}

TEST(Vector, AccessIsChecked) {
  us::vector<int> x(2);
  EXPECT_TRUE(throws<us::out_of_range>([&] { x.at(5); }, {"5", "2"}));
  EXPECT_THROW(x.erase(x.end()), us::out_of_range);
  EXPECT_THROW(x.insert(x.end() + 1, 0), us::out_of_range);
  EXPECT_THROW((*x.end()).read(), us::invalid_argument);
  x.clear();
  EXPECT_THROW(x.front(), us::out_of_range);
  EXPECT_THROW(x.pop_back(), us::out_of_range);
}

TEST(Vector, ReservingKeepsIteratorsValid) {
  us::vector<int> x{7};
  x.reserve(100);
  const auto first = x.begin();
  x.resize(100);
  EXPECT_EQ(first, x.begin());
  x.resize(1);
  x.shrink_to_fit();
  EXPECT_EQ(x.capacity(), 1U);
  EXPECT_TRUE(holds(x, {7}));
}

TEST(Vector, GrowsGeometrically) {
  us::vector<int> x;
  int growths = 0;
  for (int i = 0; i < 1000; ++i) {
    growths += x.size() == x.capacity();
    x.push_back(i);
  }
  EXPECT_LT(growths, 25);
}

TEST(Vector, TooLargeASizeChangesNothing) {
  us::vector<int> x{1, 2};
  const std::string limit = std::to_string(us::system::default_device().max_memory_alloc_size());
  const std::size_t too_many = x.max_size() + 1;
  EXPECT_TRUE(throws<us::out_of_memory>([&] { x.resize(too_many); },
                                        {std::to_string(too_many * sizeof(int)), limit}));
  EXPECT_THROW(x.reserve(SIZE_MAX), us::out_of_memory);
  EXPECT_THROW(x.insert(x.end(), SIZE_MAX, 0), us::out_of_memory);
  EXPECT_THROW(x.assign(SIZE_MAX / 4 + 2, 0), us::out_of_memory);
  EXPECT_TRUE(holds(x, {1, 2}));
}

TEST(Vector, Equality) {
  const us::vector<int> x{1, 2};
  EXPECT_TRUE(x == (us::vector<int>{1, 2}));
  EXPECT_FALSE(x == (us::vector<int>{1, 3}));
  EXPECT_FALSE(x == us::vector<int>{1});
  EXPECT_TRUE(us::vector<int>() == us::vector<int>());
}

/// One of the members that change a vector, picked by `seed`. Gives the position that it returns.
template <class Vector>
std::ptrdiff_t change(Vector& x, unsigned seed) {
  using T = typename Vector::value_type;
  std::mt19937 random(seed);
  const std::size_t at = random() % (x.size() + 1);
  const std::size_t span = random() % (x.size() - at + 1);
  const std::size_t count = random() % 8 == 0 ? random() % 2000 : random() % 4;
  const auto values = random_values<T>(count, seed);
  const T value = random_values<T>(1, seed).front();
  const auto index = [&](const auto& position) { return position - x.begin(); };
  switch (random() % 14) {
    case 0:
      return index(x.insert(x.begin() + at, value));
    case 1:
      return index(x.insert(x.begin() + at, count, value));
    case 2:
      return index(x.insert(x.begin() + at, values.begin(), values.end()));
    case 3:
      return index(x.erase(x.begin() + at, x.begin() + at + span));
    case 4:
      return at < x.size() ? index(x.erase(x.begin() + at)) : 0;
    case 5:
      x.push_back(value);
      break;
    case 6:
      if (!x.empty()) x.pop_back();
      break;
    case 7:
      x.resize(at + count);
      break;
    case 8:
      x.resize(at + count, value);
      break;
    case 9:
      x.assign(count, value);
      break;
    case 10:
      x.assign(values.begin(), values.end());
      break;
    case 11:
      x.reserve(at + count);
      break;
    case 12:
      x.shrink_to_fit();
      break;
    default:
      x = Vector(x);
  }
  return 0;
}

template <class T>
void expect_changes_as_std() {
  us::vector<T> x;
  std::vector<T> expected;
  for (unsigned seed = 1; seed < 600; ++seed) {
    ASSERT_EQ(change(x, seed), change(expected, seed)) << "seed " << seed;
    ASSERT_TRUE(holds(x, expected)) << "seed " << seed;
    ASSERT_GE(x.capacity(), x.size());
  }
}

TEST(Vector, RandomChangesToInts) { expect_changes_as_std<int>(); }
TEST(Vector, RandomChangesToOddSizedStructs) { expect_changes_as_std<tight>(); }

TEST(Vector, OrdersAsStd) {
  const std::vector<std::vector<float>> samples{{}, {1}, {1, 2}, {1, 3, 0}, {2}, {1, NAN}};
  for (const auto& a : samples) {
    for (const auto& b : samples) EXPECT_TRUE((us::vector(a) <=> us::vector(b)) == (a <=> b));
  }
}

TEST(Vector, TakesRangesOfItself) {
  us::vector<int> x{1, 2, 3};
  x.reserve(10);
  x.insert(x.begin() + 1, x.begin(), x.end());
  EXPECT_TRUE(holds(x, {1, 1, 2, 3, 2, 3}));
  x.assign(x.begin() + 2, x.end());
  x.push_back(x[0]);
  EXPECT_TRUE(holds(x, {2, 3, 2, 3, 2}));
}

}  // namespace
