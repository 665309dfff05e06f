// Sizes and offsets that do not fit a float's mantissa, or 32 bits.
#include "support/checks.hpp"

namespace {

constexpr std::size_t four_gibi = std::size_t{1} << 32;

TEST(LargeRanges, TheLastElementCounts) {
  constexpr int last = 1 << 24;
  us::vector<int> x(last + 1);
  x.back() = 5;
  EXPECT_EQ(us::reduce(x), 5);
  EXPECT_EQ(us::max_element(x) - x.begin(), last);
  EXPECT_EQ(us::find(x, 5) - x.begin(), last);
  EXPECT_EQ(us::count(x, 0), last);
  us::inclusive_scan(x, x.begin());
  EXPECT_EQ(x.back().read(), 5);
  us::iota(x, 0);
  EXPECT_EQ(x.back().read(), last);
  us::transform(x, x.begin(), _1 * 3 + 1);
  EXPECT_EQ(x.back().read(), 3 * last + 1);
}

/// A work-group on a CPU would take minutes over billions of elements.
bool is_too_slow() {
  const bool is_gpu = (us::system::default_device().type() & us::device::gpu) != 0;
  return !is_gpu && !us::get_tuning(us::system::default_queue()).serial;
}

TEST(LargeRanges, MoreThanFourBillionElements) {
  if (is_too_slow()) GTEST_SKIP() << "too slow";
  const auto ones = us::make_constant_iterator(1);
  EXPECT_EQ(us::reduce(ones, ones + four_gibi + 5, us::long_{0}), 4'294'967'301);
}

TEST(LargeRanges, APositionPastFourBillion) {
  if (is_too_slow()) GTEST_SKIP() << "too slow";
  const auto first = us::make_counting_iterator(us::long_{0});
  constexpr us::long_ wanted = four_gibi + 5;
  EXPECT_EQ(us::find(first, first + 2 * four_gibi, wanted) - first, wanted);
  us::scalar<us::long_> position;
  us::find(first, first + 2 * four_gibi, wanted, us::into(&position));
  EXPECT_EQ(position.read(), wanted);
}

TEST(LargeRanges, MoreThanFourBillionKept) {
  if (is_too_slow()) GTEST_SKIP() << "too slow";
  // The numbers wrap around, so two of them are 3.
  const auto first = us::make_counting_iterator(0U);
  const us::discard_iterator out;
  EXPECT_EQ(us::remove_copy(first, first + four_gibi + 7, out, 3U) - out, 4'294'967'301);
}

TEST(LargeRanges, OffsetsPastFourGibibytes) {
  const auto values = random_values<int>(several_tiles(4));
  const std::size_t bytes = four_gibi + 2 * values.size() * sizeof(int);
  if (bytes > us::system::default_device().max_memory_alloc_size()) {
    EXPECT_THROW(us::vector<uchar_>{}.reserve(bytes), us::out_of_memory);
    return;
  }
  const us::buffer memory(us::system::default_context(), bytes);
  const auto first = us::make_buffer_iterator<int>(memory, four_gibi / sizeof(int) - 101);
  const auto last = us::copy(values, first);
  const auto expected = running_totals<int>(values);
  EXPECT_EQ(us::reduce(first, last), expected.back());
  const auto end = us::inclusive_scan(first, last, last);
  EXPECT_TRUE(begins(us::to_host(last, end), expected));
  us::copy(first, last, last);
  EXPECT_TRUE(begins(us::to_host(last, end), values));

  const auto start = us::make_buffer_iterator<int>(memory);
  const us::vector<int> map{static_cast<int>(end - start) - 1, 7, static_cast<int>(last - start)};
  us::scatter(us::vector<int>{101, 102, 103}, map.begin(), start);
  EXPECT_TRUE(end[-1] == 101 && start[7] == 102 && *last == 103);
  us::vector<int> gathered(map.size());
  us::gather(map, start, gathered.begin());
  EXPECT_TRUE(holds(gathered, {101, 102, 103}));
}

TEST(LargeRanges, FancyCopiesLongerThanTheirStage) {
  const auto count = static_cast<int>(us::detail::staged_elements<int>) + 3;
  const auto values = us::to_host(us::make_counting_iterator(0), us::make_counting_iterator(count));
  for (const int i : {0, count - 4, count - 3, count - 1}) EXPECT_EQ(values[i], i);
}

}  // namespace
