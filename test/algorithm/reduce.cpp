#include "support/checks.hpp"

namespace {

template <class T, class Total, class Op>
void expect_reduces(Total init, Op op) {
  const auto values = random_values<T>(several_tiles(sizeof(T)));
  expect_totals(values, totals_from(init, values, op),
                [&](auto& in) { return us::reduce(in, init, op); });
}

TEST(Reduce, SumsBytes) { expect_reduces<uchar_>(5, std::plus{}); }
TEST(Reduce, SumsInts) { expect_reduces<int>(-7, std::plus{}); }
TEST(Reduce, SumsFloats) { expect_reduces<float>(2.F, std::plus{}); }
TEST(Reduce, SumsVectors) { expect_reduces<us::uint4_>(us::uint4_(1, 2, 3, 4), std::plus{}); }
TEST(Reduce, XorsLongs) { expect_reduces<ulong_>(ulong_{9}, std::bit_xor{}); }
TEST(Reduce, KeepsOrderWithATracedOperator) {
  expect_reduces<us::short_>(us::short_{3}, last_non_zero);
}

TEST(Reduce, NeedsNoIdentity) {
  // A zero that stood in for a missing element would be the largest.
  const auto values =
      mapped<int>(random_values<ushort_>(several_tiles(4)), [](int x) { return -1 - x; });
  expect_totals(values, totals_from(-70'000, values, [](int a, int b) { return std::max(a, b); }),
                [](auto& in) { return us::reduce(in, -70'000, us::max<int>{}); });
}

template <class T>
class ReduceStructs : public testing::Test {};
using reduced_structs = testing::Types<affine, tight, nested, bundle>;
TYPED_TEST_SUITE(ReduceStructs, reduced_structs, );

TYPED_TEST(ReduceStructs, KeepsOrder) {
  using op = chain<TypeParam>;
  const auto values = random_values<TypeParam>(several_tiles(sizeof(TypeParam)));
  const TypeParam init = random_values<TypeParam>(1, 7).front();
  expect_totals(values, totals_from(init, values, op::on_host),
                [&](auto& in) { return us::reduce(in, init, op::on_device()); });
}

TEST(Reduce, IntoOneDeviceElementWithoutAnInitialValue) {
  const auto values = random_values<padded>(several_tiles(sizeof(padded)));
  const auto totals = running_totals<padded>(values, chain<padded>::on_host);
  const padded before{1, 2, 3};
  for (const placement& where : placements(values.size())) {
    const guarded<padded> result({before}, 1, where.output_offset);
    us::reduce(guarded<padded>(values, where.size, where.input_offset), result.begin(),
               chain<padded>::on_device());
    ASSERT_EQ(result.values().front(), where.size == 0 ? before : totals[where.size - 1]) << where;
  }
}

TEST(Reduce, TransformsTwoRangesOnTheWay) {
  const auto bytes = random_values<uchar_>(several_tiles(4));
  const auto ints = random_values<int>(bytes.size(), 2);
  std::vector<int> products(bytes.size());
  std::transform(bytes.begin(), bytes.end(), ints.begin(), products.begin(), std::multiplies{});
  const guarded<int> second(ints, ints.size(), 9);
  expect_totals(bytes, totals_from(1, products),
                [&](auto& in) { return us::transform_reduce(in, second.begin(), 1); });
}

}  // namespace
