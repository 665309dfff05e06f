#include "support/checks.hpp"

namespace {

TEST(ForEach, VisitsEachElementExactlyOnce) {
  const std::size_t largest = several_tiles(4);
  us::vector<int> positions(largest + 20);
  us::iota(positions, 0);
  for (const placement& where : placements(largest)) {
    us::vector<int> visits(positions.size());
    UPSWEEP_CLOSURE(void, visit, (int i), (visits), { atomic_inc(&visits[i]); });
    const auto first = positions.cbegin() + where.input_offset;
    us::for_each(first, first + where.size, visit);

    std::vector<int> expected(visits.size());
    std::fill_n(expected.begin() + where.input_offset, where.size, 1);
    ASSERT_TRUE(holds(visits, expected)) << where;
  }
}

TEST(ForEach, AssignsThroughAPlaceholder) {
  const auto values = random_values<int>(several_tiles(4));
  const auto expected = mapped<int>(values, [](int x) { return 2 * x; });
  for (const placement& where : placements(values.size())) {
    const guarded<int> x(values, where.size, where.input_offset);
    us::for_each(x, _1 *= 2);
    ASSERT_TRUE(begins(x.values(), expected)) << where;
  }
}

TEST(ForEach, AssignsInSequence) {
  us::vector<int> x{1, 2, 3};
  us::for_each(x, (_1 += 1, _1 *= 2));
  EXPECT_TRUE(holds(x, {4, 6, 8}));
}

TEST(ForEach, AssignsToOneMemberOfAZip) {
  us::vector<int> x{1, 2, 3};
  us::vector<float> y{10, 20, 30};
  const auto both = us::make_zip_iterator(x.begin(), y.begin());
  us::for_each(both, both + 3, us::get<1>(_1) += us::get<0>(_1));
  EXPECT_TRUE(holds(x, {1, 2, 3}));
  EXPECT_TRUE(holds(y, {11, 22, 33}));
}

TEST(ForEach, ScattersThroughACapturedIterator) {
  us::vector<int> squares(5, -1);
  const auto target = squares.begin() + 1;
  UPSWEEP_CLOSURE(int, store, (int i), (target), { return target[i] = i * i; });
  us::for_each(us::make_counting_iterator(0), us::make_counting_iterator(3), store);
  EXPECT_TRUE(holds(squares, {-1, 0, 1, 4, -1}));
}

TEST(ForEach, AssignsOneMemberToAnotherOfItsType) {
  us::vector<affine> maps{{2, 3}};
  us::for_each(maps, us::field<uint_>("scale")(_1) = us::field<uint_>("shift")(_1));
  EXPECT_TRUE(holds(maps, {{3, 3}}));
}

}  // namespace
