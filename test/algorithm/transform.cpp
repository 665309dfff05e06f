#include "support/checks.hpp"

namespace {

TEST(Transform, Unary) {
  const auto scale = [](auto x) { return x * 3 + 1; };
  const auto values = random_values<int>(several_tiles(4));
  expect_writes(values, mapped<int>(values, scale),
                [&](auto& in, auto out) { return us::transform(in, out, scale); });
}

TEST(Transform, BinaryWithThreeSizesAndOffsets) {
  const auto bytes = random_values<uchar_>(several_tiles(4));
  const auto floats = random_values<float>(bytes.size(), 2);
  std::vector<us::short_> expected(bytes.size());
  std::transform(bytes.begin(), bytes.end(), floats.begin(), expected.begin(), std::minus{});
  const guarded<float> second(floats, floats.size(), 9);
  expect_writes(bytes, expected, [&](auto& in, auto out) {
    return us::transform(in, second.begin(), out, std::minus{});
  });
}

TEST(Transform, StructToStruct) {
  UPSWEEP_FUNCTION(nested, repack, (padded p), {
    nested made;
    made.tag = p.first;
    made.map.scale = p.sum;
    made.map.shift = p.last;
    return made;
  });
  const auto values = random_values<padded>(several_tiles(sizeof(padded)));
  const auto expected = mapped<nested>(values, [](const padded& p) {
    return nested{p.first, {static_cast<uint_>(p.sum), p.last}};
  });
  expect_writes(values, expected,
                [&](auto& in, auto out) { return us::transform(in, out, repack); });
}

TEST(Transform, IntoOneOfTwoShiftedInputs) {
  auto values = random_values<int>(several_tiles(4));
  us::vector<int> x(values);
  us::transform(x.begin() + 1, x.end(), x.begin(), x.begin(), _1 - _2);
  for (std::size_t i = 0; i + 1 < values.size(); ++i) values[i] = values[i + 1] - values[i];
  EXPECT_TRUE(holds(x, values));
}

}  // namespace
