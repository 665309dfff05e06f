#include <cmath>
#include <numeric>
#include <span>

#include "support/segments.hpp"
#include "support/streaming.hpp"

namespace {

TEST(StreamFolds, ReduceKeepsOrder) {
  const auto op = chain<affine>::on_device();
  for (const std::size_t n : stream_sizes) {
    const auto maps = random_values<affine>(n);
    const affine init{3, 5};
    EXPECT_EQ(us::reduce(maps, init, op, tight_budget),
              totals_from(init, maps, chain<affine>::on_host).back());
  }
}

TEST(StreamFolds, EachKindOfResult) {
  const std::vector<ulong_> values(100'000, ulong_{1} << 40);
  const ulong_ sum = values.size() << 40;
  EXPECT_EQ(us::reduce(values.data(), values.data() + values.size()), sum);
  EXPECT_EQ(us::reduce(std::span(values), 0, second_queue()), sum);

  ulong_ on_host = 0;
  us::reduce(values, &on_host, tight_budget);
  EXPECT_EQ(on_host, sum);
  us::scalar<ulong_> on_device;
  us::reduce(values, ulong_{1}, &on_device, tight_budget);
  EXPECT_EQ(on_device.read(), sum + 1);
  us::vector<ulong_> one(1);
  us::reduce(values, one.begin(), tight_budget);
  EXPECT_TRUE(holds(one, {sum}));
}

TEST(StreamFolds, TransformReduceOfTwoRanges) {
  const auto x = random_values<uint_>(250'007, 1), y = random_values<uint_>(x.size(), 2);
  const uint_ dot = std::inner_product(x.begin(), x.end(), y.begin(), 7U);
  EXPECT_EQ(us::transform_reduce(x, y.begin(), 7U, tight_budget), dot);
  EXPECT_EQ(us::transform_reduce(x, us::vector<uint_>(y).begin(), 7U, tight_budget), dot);
  EXPECT_EQ(us::transform_reduce(x.begin() + 1, x.end(), x.begin(), 0U, tight_budget),
            std::inner_product(x.begin() + 1, x.end(), x.begin(), 0U));
}

// Each chunk's total is below the last place of the sum before it.
TEST(StreamFolds, LongSumsDoNotDrift) {
  std::vector<float> values(1'000'000, 1.f);
  values[0] = 0x1p41f;
  const float sum = 0x1p41f + static_cast<float>(values.size()), last_place = 0x1p18f;
  EXPECT_NEAR(us::reduce(values, tight_budget), sum, last_place);
  us::inclusive_scan(values, values.begin(), tight_budget);
  EXPECT_NEAR(values.back(), sum, last_place);
}

TEST(StreamScans, KeepOrder) {
  const auto op = chain<affine>::on_device();
  for (const std::size_t n : stream_sizes) {
    auto maps = random_values<affine>(n);
    auto expected = totals_from(affine{3, 5}, maps, chain<affine>::on_host);
    expected.pop_back();
    std::vector<affine> out(n);
    EXPECT_EQ(us::exclusive_scan(maps, out.begin(), affine{3, 5}, op, tight_budget), out.end());
    EXPECT_TRUE(same(out, expected));
    us::exclusive_scan(maps, maps.begin(), affine{3, 5}, op, tight_budget);
    EXPECT_TRUE(same(maps, expected)) << "in place";
  }
}

TEST(StreamScans, CarryTheWideAccumulator) {
  const auto bytes = random_values<uchar_>(250'007);
  std::vector<ulong_> out(bytes.size());
  us::inclusive_scan(bytes, out.begin(), std::plus<uchar_>{}, uchar_{0}, tight_budget);
  EXPECT_TRUE(same(out, running_totals<ulong_>(bytes)));
}

/// Every element a head; segments within a chunk, across a few, and across all.
constexpr std::size_t mean_lengths[] = {1, 3, 5'000, 40'000, 100'000'000};

TEST(StreamScans, ByFlags) {
  const auto values = random_values<int>(250'007);
  std::vector<int> out(values.size());
  for (const std::size_t mean : mean_lengths) {
    const auto heads = random_heads(values.size(), mean);
    EXPECT_TRUE(keeps_to(256 << 10, [&](const us::stream_options& options) {
      us::segmented_exclusive_scan(values, heads.begin(), out.begin(), 9, options);
    }));
    EXPECT_TRUE(same(out, exclusive_by_segment(values, heads, 9))) << mean;
  }
}

TEST(StreamScans, AnInitialValueThatIsOverwritten) {
  auto values = random_values<int>(250'007);
  const auto heads = random_heads(values.size(), 3);
  const auto expected = exclusive_by_segment(values, heads, values[1] = 99);
  us::segmented_exclusive_scan(values, heads.begin(), values.begin(), values[1], tight_budget);
  EXPECT_TRUE(same(values, expected));
}

TEST(StreamScans, ByKeyOverTheKeys) {
  const auto values = random_values<uchar_>(250'007);
  for (const std::size_t mean : mean_lengths) {
    const auto heads = random_heads(values.size(), mean);
    auto keys = converted<ulong_>(keys_for(heads));
    EXPECT_TRUE(keeps_to(256 << 10, [&](const us::stream_options& options) {
      us::inclusive_scan_by_key(keys, values.begin(), keys.begin(), std::equal_to<>{},
                                std::plus<ulong_>{}, options);
    }));
    EXPECT_TRUE(same(keys, inclusive_by_segment(converted<ulong_>(values), heads))) << mean;
  }
}

TEST(StreamScans, HeadsAtTheEdgesOfChunks) {
  const std::vector<int> ones(250'007, 1);
  std::vector<uchar_> heads(ones.size());
  std::vector<int> out(ones.size());
  std::vector<std::uint64_t> edges;
  us::stream_options options = tight_budget;
  options.progress = [&](std::uint64_t done, std::uint64_t) { edges.push_back(done); };
  us::segmented_exclusive_scan(ones, heads.begin(), out.begin(), 9, options);
  ASSERT_GT(edges.size(), 8U);
  heads[edges[0] - 1] = heads[edges[2]] = heads[edges[4] + 1] = heads[edges[6]] =
      heads[edges[6] - 1] = heads.back() = 1;
  us::segmented_exclusive_scan(ones, heads.begin(), out.begin(), 9, tight_budget);
  EXPECT_TRUE(same(out, exclusive_by_segment(ones, heads, 9)));
}

}  // namespace
