// Sizes and offsets that do not fit a float's mantissa, or 32 bits.
#include "support/checks.hpp"

namespace {

constexpr std::size_t four_gibi = std::size_t{1} << 32;

TEST(LargeRanges, TheLastElementCounts) {
  constexpr int last = 1 << 24;
  us::vector<int> x(last + 1);
  x.back() = 5;
  EXPECT_EQ(us::reduce(x), 5);
  us::inclusive_scan(x, x.begin());
  EXPECT_EQ(x.back().read(), 5);
  us::iota(x, 0);
  EXPECT_EQ(x.back().read(), last);
  us::transform(x, x.begin(), _1 * 3 + 1);
  EXPECT_EQ(x.back().read(), 3 * last + 1);
}

TEST(LargeRanges, MoreThanFourBillionElements) {
  // A work-group on a CPU would take minutes over them.
  const bool is_gpu = (us::system::default_device().type() & us::device::gpu) != 0;
  if (!is_gpu && !us::get_tuning(us::system::default_queue()).serial) GTEST_SKIP() << "too slow";
  const auto ones = us::make_constant_iterator(1);
  EXPECT_EQ(us::reduce(ones, ones + four_gibi + 5, us::long_{0}), 4'294'967'301);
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
}

TEST(LargeRanges, FancyCopiesLongerThanTheirStage) {
  const auto count = static_cast<int>(us::detail::staged_elements<int>) + 3;
  const auto values = us::to_host(us::make_counting_iterator(0), us::make_counting_iterator(count));
  for (const int i : {0, count - 4, count - 3, count - 1}) EXPECT_EQ(values[i], i);
}

}  // namespace
