#include "support/checks.hpp"

namespace {

template <class T, class Total = T, class Op = std::plus<>>
void expect_inclusive(Op op = {}) {
  const auto values = random_values<T>(several_tiles(sizeof(Total)));
  expect_writes(values, running_totals<Total>(values, op),
                [&](auto& in, auto out) { return us::inclusive_scan(in, out, op); });
}

template <class T, class Op = std::plus<>>
void expect_exclusive(T init, Op op = {}) {
  const auto values = random_values<T>(several_tiles(sizeof(T)));
  expect_writes(values, totals_from(init, values, op),
                [&](auto& in, auto out) { return us::exclusive_scan(in, out, init, op); });
}

TEST(Scan, InclusiveInts) { expect_inclusive<int>(); }
TEST(Scan, InclusiveFloats) { expect_inclusive<float>(); }
TEST(Scan, InclusiveBytesThatWrap) { expect_inclusive<uchar_>(std::plus<uchar_>{}); }
TEST(Scan, InclusiveBytesIntoInts) { expect_inclusive<uchar_, int>(); }
TEST(Scan, InclusiveVectors) { expect_inclusive<us::uint4_>(); }
TEST(Scan, ExclusiveInts) { expect_exclusive(100); }
TEST(Scan, ExclusiveLongs) { expect_exclusive(ulong_{1} << 40); }
TEST(Scan, ExclusiveShortsWithATracedOperator) { expect_exclusive(us::short_{42}, last_non_zero); }

TEST(Scan, InclusiveFromAnInitialValue) {
  const auto values = random_values<affine>(several_tiles(sizeof(affine)));
  auto expected = totals_from(affine{3, 5}, values, chain<affine>::on_host);
  expected.erase(expected.begin());
  expect_writes(values, expected, [](auto& in, auto out) {
    return us::inclusive_scan(in, out, chain<affine>::on_device(), affine{3, 5});
  });
}

template <class T>
class ScanStructs : public testing::Test {};
using scanned_structs = testing::Types<tight, nested, bundle>;
TYPED_TEST_SUITE(ScanStructs, scanned_structs, );

TYPED_TEST(ScanStructs, KeepsOrder) {
  using op = chain<TypeParam>;
  const auto values = random_values<TypeParam>(several_tiles(sizeof(TypeParam)));
  expect_writes(values, running_totals<TypeParam>(values, op::on_host),
                [](auto& in, auto out) { return us::inclusive_scan(in, out, op::on_device()); });
}

TEST(Scan, ExclusiveInPlaceOverManyTiles) {
  const auto values = random_values<int>(300'000);
  us::vector<int> x(values);
  us::exclusive_scan(x, x.begin(), 0);
  EXPECT_TRUE(begins(us::to_host(x), totals_from(0, values)));
}

TEST(Scan, IntoAnOutputThatOverlapsItsInput) {
  const auto values = random_values<int>(several_tiles(4));
  us::vector<int> x(values);
  us::inclusive_scan(x.begin(), x.end() - 10, x.begin() + 10);
  EXPECT_TRUE(begins(us::to_host(x.begin(), x.begin() + 10), values));
  EXPECT_TRUE(begins(us::to_host(x.begin() + 10, x.end()), running_totals<int>(values)));
}

TEST(Scan, FromAZipIntoAZip) {
  const auto bytes = random_values<uchar_>(several_tiles(8));
  const auto ints = random_values<int>(bytes.size(), 2);
  const auto each = [](auto a, auto b) {
    return us::make_tuple(us::cast<uchar_>(us::get<0>(a) ^ us::get<0>(b)),
                          us::get<1>(a) + us::get<1>(b));
  };
  const guarded<uchar_> x(bytes, bytes.size(), 3);
  const guarded<int> y(ints, ints.size(), 5);
  const auto both = us::make_zip_iterator(x.begin(), y.begin());
  us::inclusive_scan(both, both + bytes.size(), both, each);
  EXPECT_TRUE(begins(x.values(), running_totals<uchar_>(bytes, std::bit_xor{})));
  EXPECT_TRUE(begins(y.values(), running_totals<int>(ints)));
}

}  // namespace
