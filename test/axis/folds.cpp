// Reductions, extrema and scans along an axis, against loops over each line.
#include <cmath>

#include "support/views.hpp"

namespace {

/// `call(in, axis, out)` must give `fold(total, element)` of each line, from `start(first
/// element)`.
template <class T, class Out, class Start, class Fold, class Call>
void expect_line_totals(std::int64_t size, Start start, Fold fold, Call call) {
  for_axis_cases(size, [&](const axis_case& it, std::minstd_rand& random) {
    laid_out<T> in(random_layout(it.shape, random, true), 1);
    laid_out<Out> out(random_layout(it.reduced(), random, false), 2);
    for (std::size_t line = 0; line < it.lines(); ++line) {
      out[line] = start(in[it.element(line, 0)]);
      for (std::size_t k = 1; k < it.length(); ++k)
        out[line] = fold(out[line], in[it.element(line, k)]);
    }
    call(in.view(), it.axis, out.view());
    ASSERT_TRUE(out.agrees()) << " from strides " << in.places.strides().text();
  });
}

/// Each segment of equal keys starts from `init`, if there is one. Every other case is in place.
template <class T, class Op, class Call>
void expect_line_scans(std::int64_t size, std::optional<T> init, Op op, bool by_key, Call call) {
  for_axis_cases(size, [&](const axis_case& it, std::minstd_rand& random) {
    const bool in_place = random() % 2 == 0;
    laid_out<T> in(random_layout(it.shape, random, !in_place), 1);
    laid_out<T> other(random_layout(it.shape, random, false), 2);
    laid_out<int> keys(random_layout(it.shape, random, true), 3);
    const unsigned rarity = by_key ? 2U << random() % 12 : 1;
    for (int& key : keys.host) key = random() % rarity == 0 ? 1 : 0;
    us::copy(keys.host, keys.device.begin());

    laid_out<T>& out = in_place ? in : other;
    for (std::size_t line = 0; line < it.lines(); ++line) {
      std::optional<T> total;
      for (std::size_t k = 0; k < it.length(); ++k) {
        const std::size_t at = it.element(line, k);
        if (k == 0 || keys[at] != keys[it.element(line, k - 1)]) total = init;
        const T through = total ? op(*total, in[at]) : in[at];
        out[at] = init ? *total : through;
        total = through;
      }
    }
    call(keys.view(), in.view(), it.axis, out.view());
    ASSERT_TRUE(out.agrees()) << " from strides " << in.places.strides().text();
  });
}

void expect_float_sums(std::int64_t size) {
  expect_line_totals<float, float>(
      size, [](float x) { return 5 + x; }, std::plus<>(),
      [](auto in, auto axis, auto out) { nd::reduce(in, axis, out, 5.F); });
}

void expect_first_maxima(std::int64_t size) {
  for_axis_cases(size, [&](const axis_case& it, std::minstd_rand& random) {
    laid_out<float> in(random_layout(it.shape, random, true), 1);
    for (float& value : in.host) value = static_cast<float>(random() % (it.length() / 2 + 1));
    us::copy(in.host, in.device.begin());
    laid_out<uint_> positions(random_layout(it.reduced(), random, false), 2);
    laid_out<float> values(random_layout(it.reduced(), random, false), 3);
    for (std::size_t line = 0; line < it.lines(); ++line) {
      for (uint_ k = 0; k < it.length(); ++k) {
        if (k != 0 && in[it.element(line, k)] <= values[line]) continue;
        values[line] = in[it.element(line, k)];
        positions[line] = k;
      }
    }
    nd::argmax(in.view(), it.axis, positions.view(), values.view());
    ASSERT_TRUE(positions.agrees()) << " from strides " << in.places.strides().text();
    ASSERT_TRUE(values.agrees());
  });
}

void expect_float_scans(std::int64_t size) {
  expect_line_scans<float>(size, {}, std::plus<>(), false, [](auto, auto in, auto axis, auto out) {
    nd::inclusive_scan(in, axis, out);
  });
}

void expect_scans_by_key(std::int64_t size) {
  expect_line_scans<uint_>(size, 3, std::plus<>(), true,
                           [](auto keys, auto in, auto axis, auto out) {
                             nd::exclusive_scan_by_key(keys, in, axis, out, 3U);
                           });
}

TEST(AxisFolds, Sums) { expect_float_sums(large_array_size()); }
TEST(AxisFolds, Maxima) { expect_first_maxima(large_array_size()); }
TEST(AxisFolds, Scans) { expect_float_scans(large_array_size()); }
TEST(AxisFolds, ScansByKey) { expect_scans_by_key(large_array_size()); }

TEST(AxisFolds, ReduceByKey) {
  for_axis_cases(small_array_size(), [](const axis_case& it, std::minstd_rand& random) {
    std::vector<int> keys(it.length()), distinct;
    const unsigned rarity = 1U << random() % 8;
    for (int& key : keys) {
      if (distinct.empty() || random() % rarity == 0) distinct.push_back(distinct.size() % 3);
      key = distinct.back();
    }
    axis_case runs = it;
    runs.shape[it.axis] = static_cast<std::int64_t>(distinct.size() + random() % 2);
    laid_out<int> in(random_layout(it.shape, random, true), 1);
    laid_out<int> out(random_layout(runs.shape, random, false), 2);
    for (std::size_t line = 0; line < it.lines(); ++line) {
      for (std::size_t k = 0, next = 0; k < keys.size(); ++k) {
        if (k == 0 || keys[k] != keys[k - 1]) out[runs.element(line, next++)] = 0;
        out[runs.element(line, next - 1)] += in[it.element(line, k)];
      }
    }
    us::vector<int> device_keys(keys), keys_out(distinct.size());
    ASSERT_TRUE(nd::reduce_by_key(device_keys.begin(), in.view(), it.axis, keys_out.begin(),
                                  out.view()) == keys_out.end());
    ASSERT_TRUE(holds(keys_out, distinct));
    ASSERT_TRUE(out.agrees());
  });
}

TEST(AxisFolds, ReduceByKeyIntoTooFewRuns) {
  us::vector<int> keys{1, 1, 2, 3}, x{1, 2, 3, 4, 5, 6, 7, 8}, keys_out(3), out(5);
  const nd::view in(x, {2, 4}), two_runs(out, {2, 2});
  EXPECT_TRUE(throws<us::invalid_argument>(
      [&] { nd::reduce_by_key(keys.begin(), in, 1, keys_out.begin(), two_runs); },
      {"3 runs", "(2, 2)"}));
  EXPECT_TRUE(holds(keys_out, {0, 0, 0}));
  us::scalar<int> runs;
  nd::reduce_by_key(keys.begin(), in, 1, keys_out.begin(), two_runs, us::into(&runs));
  EXPECT_EQ(runs.read(), 3);
  EXPECT_TRUE(holds(out, {3, 3, 11, 7, 0}));
}

TEST(AxisFolds, ReduceByKeyOverItsKeys) {
  us::vector<int> x{1, 1, 2, 2, 10, 20, 30, 40}, keys_out(2);
  const nd::view in(x, {2, 4});
  EXPECT_TRUE(nd::reduce_by_key(x.begin(), in, 1, keys_out.begin(), in) == keys_out.end());
  EXPECT_TRUE(holds(keys_out, {1, 2}));
  EXPECT_TRUE(holds(x, {2, 4, 2, 2, 30, 70, 30, 40}));
}

TEST(AxisFolds, KeepOrderInVectors) {
  expect_line_totals<int, int>(
      small_array_size(), std::identity(), last_non_zero,
      [](auto in, auto axis, auto out) { nd::reduce(in, axis, out, last_non_zero); });
}

TEST(AxisFolds, WithTheLargestTiles) {
  const tuned_axis_tiles tuned({1024, SIZE_MAX, 1});
  expect_float_sums(small_array_size());
}

TEST(AxisFolds, WidensBytes) {
  expect_line_totals<uchar_, ulong_>(
      large_array_size(), [](uchar_ x) { return x; }, std::plus<>(),
      [](auto in, auto axis, auto out) { nd::reduce(in, axis, out); });
}

TEST(AxisFolds, KeepLongSumsAccurateAndRepeatable) {
  const std::int64_t rows = on_simulator() ? 100 : 1 << 19;
  for (const std::int64_t columns : {1, 3, 20}) {
    const us::vector<float> tenths(rows * columns, 0.1F);
    const nd::view in(tenths, {rows, columns});
    us::vector<float> sums(columns), scans(tenths.size()), again(tenths.size());
    nd::reduce(in, 0, nd::view(sums, {columns}), 0.F);
    nd::inclusive_scan(in, 0, nd::view(scans, in.shape()));
    nd::inclusive_scan(in, 0, nd::view(again, in.shape()));
    const double exact = static_cast<double>(rows) * 0.1F;
    for (const float sum : us::to_host(sums)) EXPECT_NEAR(sum / exact, 1, 1e-5);
    EXPECT_NEAR(scans.back() / exact, 1, 1e-5);
    EXPECT_TRUE(holds(again, us::to_host(scans)));
  }
}

TEST(AxisFolds, PutNaNLast) {
  us::vector<float> x{1, NAN, 3, NAN, -0.F, 2, 0.F, 2};
  us::vector<uint_> positions(2);
  us::vector<float> values(2);
  nd::argmax(nd::view(x, {2, 4}), -1, nd::view(positions, {2}), nd::view(values, {2}));
  EXPECT_TRUE(holds(positions, {1, 1}));
  EXPECT_TRUE(std::isnan(us::to_host(values)[0]));
  nd::argmin(nd::view(x, {2, 4}), -1, nd::view(positions, {2}));
  EXPECT_TRUE(holds(positions, {0, 0}));
}

TEST(AxisFolds, MayOverwriteTheirInput) {
  const std::int64_t side = on_simulator() ? 10 : 500;
  auto expected = random_values<float>(side * side);
  us::vector<float> x(expected);
  const auto original = expected;
  for (std::int64_t row = 0; row < side; ++row) {
    expected[(side - 1) * side + row] =
        std::accumulate(&original[row * side], &original[row * side] + side, 0.F);
  }
  nd::reduce(nd::view(x, {side, side}), 1, nd::view(x, {side}, {1}, (side - 1) * side), 0.F);
  EXPECT_TRUE(holds(x, expected));
}

TEST(AxisFolds, OnEmptyAxes) {
  us::vector<float> none, out(3);
  us::vector<uint_> positions(3);
  const nd::view in(none, {3, 0});
  nd::reduce(in, 1, nd::view(out, {3}), 7.F);
  EXPECT_TRUE(holds(out, {7, 7, 7}));
  nd::reduce(in, 1, nd::view(out, {3}), 2.5F, us::plus<int>{});
  EXPECT_TRUE(holds(out, {2, 2, 2}));
  EXPECT_TRUE(
      throws<us::invalid_argument>([&] { nd::reduce(in, 1, nd::view(out, {3}), us::max<float>{}); },
                                   {"empty", "initial value"}));
  EXPECT_TRUE(throws<us::invalid_argument>([&] { nd::argmin(in, 1, nd::view(positions, {3})); },
                                           {"axis 1", "(3, 0)"}));
  const auto cost = cost_of([&] {
    nd::reduce(in, 0, nd::view(none, {0}), 7.F);
    nd::inclusive_scan(in, 1, in);
  });
  EXPECT_EQ(cost.kernel_launches, 0U);
}

TEST(AxisFolds, RefuseOutputsThatDoNotFit) {
  us::vector<float> x(600), out(600, 1.F);
  us::vector<uchar_> bytes(2);
  const nd::view in(x, {2, 300});
  EXPECT_TRUE(throws<us::invalid_argument>([&] { nd::reduce(in, 0, nd::view(out, {2}), 0.F); },
                                           {"(2)", "(300)"}));
  EXPECT_TRUE(throws<us::out_of_range>([&] { nd::reduce(in, 2, nd::view(out, {2}), 0.F); },
                                       {"axis 2", "(2, 300)"}));
  EXPECT_TRUE(throws<us::invalid_argument>(
      [&] {
        nd::inclusive_scan(in, 0, nd::view(out, {300, 2}));
      },
      {"(300, 2)", "(2, 300)"}));
  EXPECT_TRUE(throws<us::invalid_argument>(
      [&] {
        nd::inclusive_scan(in, 0, nd::view(out, {2, 300}, {0, 1}));
      },
      {"coincide"}));
  EXPECT_TRUE(throws<us::invalid_argument>(
      [&] {
        nd::inclusive_scan(in, 0, nd::view(out.begin(), {2, 300}, {301, 1}));
      },
      {"too short"}));
  EXPECT_TRUE(throws<us::invalid_argument>([&] { nd::argmin(in, 1, nd::view(bytes, {2})); },
                                           {"299", "uchar"}));
  EXPECT_TRUE(holds(out, std::vector(600, 1.F)));
}

class TinyAxisTiles : public testing::Test {
  // A few dozen elements each, so that small arrays meet every boundary and deep trees of spans.
  const tuned_axis_tiles tuned_{{16, 32, on_simulator() ? 4U : 64U}};
};

TEST_F(TinyAxisTiles, Sums) { expect_float_sums(small_array_size()); }
TEST_F(TinyAxisTiles, Maxima) { expect_first_maxima(small_array_size()); }
TEST_F(TinyAxisTiles, ScansByKey) { expect_scans_by_key(small_array_size()); }

TEST_F(TinyAxisTiles, ReduceInOrder) {
  expect_line_totals<affine, affine>(
      small_array_size(), std::identity(), chain<affine>::on_host,
      [](auto in, auto axis, auto out) { nd::reduce(in, axis, out, chain<affine>::on_device()); });
}

TEST_F(TinyAxisTiles, ScanInOrder) {
  const affine start{3, 4};
  expect_line_scans<affine>(small_array_size(), start, chain<affine>::on_host, false,
                            [&](auto, auto in, auto axis, auto out) {
                              nd::exclusive_scan(in, axis, out, start, chain<affine>::on_device());
                            });
}

}  // namespace
