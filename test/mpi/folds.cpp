#include "ranks.hpp"
#include "support/segments.hpp"

namespace {

constexpr affine start{3, 5};

TEST(MpiFolds, KeepTheOrderOfTheRanks) {
  const auto op = chain<affine>::on_device();
  for (const part& mine : spreads()) {
    const auto maps = random_values<affine>(mine.whole);
    const auto totals = totals_from(start, maps, chain<affine>::on_host);
    us::vector<affine> x = mine.on_device(maps), y = x;
    EXPECT_EQ(mpi::reduce(world(), x, start, op), totals.back());
    EXPECT_TRUE(mpi::exclusive_scan(world(), x, y.begin(), start, op) == y.end());
    EXPECT_TRUE(holds(y, mine.of(totals)));
    mpi::inclusive_scan(world(), x.begin(), x.end(), x.begin(), op);
    EXPECT_TRUE(holds(x, mine.of(running_totals<affine>(maps, chain<affine>::on_host))));
  }
}

TEST(MpiFolds, SegmentsCrossRanks) {
  const auto op = chain<affine>::on_device();
  const auto on_host = chain<affine>::on_host;
  for (const part& mine : spreads()) {
    const auto maps = random_values<affine>(mine.whole);
    for (const std::size_t mean : {1, 2, 700, 30'000, 100'000'000}) {
      const auto heads = random_heads(mine.whole, mean);
      const us::vector<uchar_> flags = mine.on_device(heads);
      us::vector<affine> x = mine.on_device(maps), y = x;
      mpi::segmented_exclusive_scan(world(), x, flags.begin(), y.begin(), start, op);
      EXPECT_TRUE(holds(y, mine.of(exclusive_by_segment(maps, heads, start, on_host)))) << mean;
      mpi::segmented_inclusive_scan(world(), x, flags.begin(), x.begin(), op);
      EXPECT_TRUE(holds(x, mine.of(inclusive_by_segment(maps, heads, on_host)))) << mean;
    }
  }
}

TEST(MpiFolds, CountsPast2To31) {
  const part mine = part_by([](int rank) { return rank == 0 ? (ulong_{1} << 31) + 5 : 1000; });
  const auto ones = us::make_constant_iterator<ulong_>(1);
  const std::size_t n = mine.to - mine.from;
  EXPECT_EQ(mpi::reduce(world(), ones, ones + n), mine.whole);
}

}  // namespace
