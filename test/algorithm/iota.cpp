#include <numeric>

#include "support/checks.hpp"

namespace {

template <class T, class Start>
void expect_counts_from(Start start) {
  std::vector<T> expected(several_tiles(sizeof(T)));
  std::iota(expected.begin(), expected.end(), static_cast<T>(start));
  for (const placement& where : placements(expected.size())) {
    const guarded<T> out(where.size, where.output_offset);
    us::iota(out, start);
    ASSERT_TRUE(begins(out.values(), expected)) << where;
  }
}

TEST(Iota, CountsThroughZero) { expect_counts_from<int>(-100); }
TEST(Iota, WrapsInANarrowType) { expect_counts_from<uchar_>(250); }
TEST(Iota, CountsInTheWiderType) { expect_counts_from<us::long_>(INT32_MAX - 5); }
TEST(Iota, KeepsAFraction) { expect_counts_from<float>(0.5F); }

}  // namespace
