// An operator may index with its operands, so it must never see a value that is not a real total.
#include "support/checks.hpp"
#include "support/segments.hpp"

namespace {

affine add_shifts(affine a, affine b) { return {a.scale, a.shift + b.shift}; }

class Operands : public testing::Test {
 protected:
  /// Adds the shifts, and notes any operand whose scale is not the seal.
  us::closure<affine(affine, affine), us::vector<int>, uint_> checked_sum() const {
    UPSWEEP_CLOSURE(affine, add, (affine a, affine b), (strays, seal), {
      if (a.scale != seal || b.scale != seal) atomic_inc(strays);
      a.shift += b.shift;
      return a;
    });
    return std::remove_const_t<decltype(add)>(add);
  }

  void TearDown() override { EXPECT_EQ(strays[0], 0); }

  const uint_ seal = 0x1234'5678;
  const us::vector<int> strays{0};
  const std::vector<affine> ones = std::vector(several_tiles(sizeof(affine)), affine{seal, 1});
};

TEST_F(Operands, OfAReduceAreRealTotals) {
  expect_totals(ones, totals_from(ones[0], ones, add_shifts),
                [&](auto& in) { return us::reduce(in, ones[0], checked_sum()); });
}

TEST_F(Operands, OfAScanAreRealTotals) {
  const auto heads = random_heads(ones.size(), 5000);
  const us::vector<uchar_> flags(heads);
  expect_writes(ones, inclusive_by_segment(ones, heads, add_shifts), [&](auto& in, auto out) {
    return us::segmented_inclusive_scan(in, flags.begin(), out, checked_sum());
  });
}

}  // namespace
