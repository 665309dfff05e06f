#include "support/checks.hpp"

namespace {

template <class T>
void expect_fills_with(const T& value) {
  const std::vector<T> expected(several_tiles(sizeof(T)), value);
  for (const placement& where : placements(expected.size())) {
    const guarded<T> out(where.size, where.output_offset);
    us::fill(out, value);
    ASSERT_TRUE(begins(out.values(), expected)) << where;
  }
}

TEST(Fill, Bytes) { expect_fills_with<uchar_>(200); }
TEST(Fill, Words) { expect_fills_with(-77); }
TEST(Fill, PaddedStructs) { expect_fills_with(padded{1, ulong_{1} << 50, 3}); }

TEST(Fill, ConvertsOnTheHost) {
  us::vector<int> x(2);
  us::fill(x, 2.9);
  EXPECT_TRUE(holds(x, {2, 2}));
}

}  // namespace
