// Layouts, views as ranges, and what goes through them element by element.
#include "support/views.hpp"

namespace {

using offset_list = std::vector<std::size_t>;

TEST(Layouts, RearrangeTheirAxes) {
  const nd::layout matrix({2, 3});
  EXPECT_EQ(offsets_in(matrix), (offset_list{0, 1, 2, 3, 4, 5}));
  EXPECT_EQ(offsets_in(matrix.transposed()), (offset_list{0, 3, 1, 4, 2, 5}));
  EXPECT_EQ(offsets_in(matrix.permuted({-1, 0})), (offset_list{0, 3, 1, 4, 2, 5}));
  EXPECT_EQ(offsets_in(matrix.flipped(0)), (offset_list{3, 4, 5, 0, 1, 2}));
  EXPECT_EQ(offsets_in(matrix.sliced(1, 0, 3, 2)), (offset_list{0, 2, 3, 5}));
  EXPECT_EQ(offsets_in(matrix.sliced(1, 1, 3, INT64_MIN)), (offset_list{2, 5}));
  EXPECT_EQ(matrix.sliced(0, 2, 2).size(), 0U);
  EXPECT_EQ(matrix.expanded(1).shape(), (nd::dims{2, 1, 3}));
  EXPECT_EQ(matrix.expanded(-1).shape(), nd::dims(std::vector{2, 3, 1}));
  EXPECT_EQ(matrix.expanded(1).broadcast_to({4, 2, 5, 3}).strides(), (nd::dims{0, 3, 0, 1}));
  EXPECT_EQ(matrix.reduced_shape(-1), (nd::dims{2, 1}));
  EXPECT_EQ(nd::common_shape({5, 1}, {2, 1, 0}), (nd::dims{2, 5, 0}));
  EXPECT_EQ(nd::layout(nd::dims()).size(), 1U);
}

TEST(Layouts, NameWhatIsWrong) {
  const nd::layout matrix({2, 3});
  us::vector<int> five(5);
  EXPECT_TRUE(throws<us::invalid_argument>([] { nd::layout({2, -3}); }, {"(2, -3)", "negative"}));
  EXPECT_TRUE(throws<us::invalid_argument>([] { nd::layout({1L << 40, 1L << 40}); }, {"2^60"}));
  EXPECT_TRUE(throws<us::invalid_argument>([] { nd::layout({2, 3}, {1}); }, {"2 strides"}));
  EXPECT_TRUE(throws<us::invalid_argument>([] { nd::layout({3}, {INT64_MIN}); }, {"reach past"}));
  EXPECT_TRUE(throws<us::unsupported>([] { nd::dims(std::vector(9, 1)); }, {"8 axes"}));
  EXPECT_TRUE(throws<us::invalid_argument>([&] { matrix.permuted({1, 1}); }, {"(1, 1)", "once"}));
  EXPECT_TRUE(throws<us::out_of_range>([&] { matrix.sliced(1, 1, 4); }, {"1 to 4", "(2, 3)"}));
  EXPECT_TRUE(throws<us::invalid_argument>(
      [&] {
        matrix.broadcast_to({2, 4});
      },
      {"(2, 3)", "(2, 4)"}));
  EXPECT_TRUE(throws<us::invalid_argument>([] { nd::common_shape({2, 3}, {4}); }, {"(4)"}));
  EXPECT_TRUE(throws<us::out_of_range>([&] { nd::view(five, matrix); }, {"0 to 5", "range of 5"}));
  EXPECT_TRUE(throws<us::out_of_range>([&] { nd::view(five, {2}, {-1}); }, {"-1 to 0"}));
}

/// The shape with some extents made 1, and perhaps without its first axis.
nd::dims broadcast_source(const nd::dims& shape, std::minstd_rand& random) {
  nd::dims source;
  for (std::size_t axis = random() % 2; axis < shape.size(); ++axis) {
    source.push_back(random() % 3 == 0 ? 1 : shape[axis]);
  }
  return source;
}

TEST(Views, TransformWithBroadcasting) {
  // Large enough to be taken in tiles.
  for_axis_cases(on_simulator() ? 300 : 270'000, [](const axis_case& it, std::minstd_rand& random) {
    laid_out<int> a(random_layout(it.shape, random, true), 1);
    laid_out<int> b(random_layout(broadcast_source(it.shape, random), random, true), 2);
    laid_out<int> out(random_layout(it.shape, random, false), 3);
    const auto repeated = offsets_in(b.places.broadcast_to(it.shape));
    for (std::size_t i = 0; i < repeated.size(); ++i) out[i] = a[i] * 20 + b.host[repeated[i]];
    nd::transform(a.view(), b.view(), out.view(), _1 * 20 + _2);
    ASSERT_TRUE(out.agrees());
  });
}

TEST(Views, TransposeInPlace) {
  const std::int64_t side = on_simulator() ? 9 : 601;
  const auto values = random_values<uint_>(side * side);
  us::vector<uint_> x(values);
  const nd::view matrix(x, {side, side});
  nd::copy(matrix.transposed(), matrix);
  EXPECT_TRUE(holds(x, mapped<uint_>(offsets_in(matrix.layout().transposed()),
                                     [&](std::size_t at) { return values[at]; })));
}

TEST(Views, AreRanges) {
  us::vector<int> x{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}, out(4);
  const auto corner = nd::view(x, {3, 4}).sliced(0, 1, 3).sliced(1, 1, 4).flipped(1);
  EXPECT_EQ(us::reduce(corner), 48);
  EXPECT_EQ(corner.begin()[4], 10);
  us::copy(corner.begin() + 2, corner.end(), out.begin());
  EXPECT_TRUE(holds(out, {5, 11, 10, 9}));
  us::reverse_copy(corner.begin(), corner.end() - 2, out.begin());
  EXPECT_TRUE(holds(out, {11, 5, 6, 7}));
  EXPECT_TRUE(throws<us::invalid_argument>([&] { us::copy_n(corner.begin() + 3, 4, out.begin()); },
                                           {"position 3", "has 6"}));
  nd::fill(corner, -1);
  EXPECT_TRUE(holds(x, {0, 1, 2, 3, 4, -1, -1, -1, 8, -1, -1, -1}));
}

TEST(Views, NumberTheirElementsIn64Bits) {
  const nd::view numbers(us::counting_iterator<std::int64_t>(0), {1'000'003, 7, 999'999'937});
  const auto turned = numbers.permuted({2, 0, 1}).flipped(1);
  us::vector<std::int64_t> out(50);
  for (const std::size_t from : {std::size_t{0}, std::size_t{1} << 32, turned.size() - 50}) {
    us::copy_n(turned.begin() + from, 50, out.begin());
    std::vector<std::int64_t> expected;
    for (std::size_t i = from; i < from + 50; ++i) {
      expected.push_back(((1'000'002 - i / 7 % 1'000'003) * 7 + i % 7) * 999'999'937 +
                         i / 7'000'021);
    }
    EXPECT_TRUE(holds(out, expected));
  }
}

}  // namespace
