// More than 2^32 stored elements through each skeleton.
#include "stress/closed_forms.hpp"

namespace {

constexpr ulong_ limit = ulong_{1} << 32;
/// A multiple of 251 and of 1000, so that periods and segments come out even.
constexpr ulong_ n = (limit / 251'000 + 300) * 251'000;

constexpr auto byte = [](auto x) { return us::cast<uchar_>(x); };
/// The period divides no power of two, so a position that wraps gives another value.
constexpr auto cyclic = [](auto i) { return byte(i % 251U); };
constexpr auto in_order = [](auto i) { return byte(i / (n / 251)); };

class Past32Bits : public testing::Test {
 protected:
  void SetUp() override {
    const us::device device = us::system::default_device();
    if (device.max_memory_alloc_size() < 4 * n || device.global_memory_size() < 12 * n) {
      GTEST_SKIP() << "needs 50 GiB of device memory, and 17 GiB in one allocation";
    }
    x = us::vector<uchar_>(by_formula(cyclic), by_formula(cyclic) + n);
    out.resize(n);
  }

  /// Also compares the elements around each limit on the host, which shares no code with the
  /// kernels.
  template <class T>
  static testing::AssertionResult is(const us::vector<T>& range, const auto& formula,
                                     ulong_ size = n) {
    for (const ulong_ middle : {ulong_{5000}, limit / 2, limit, size - 5000}) {
      if (middle + 5000 > size) continue;
      const auto first = range.begin() + (middle - 5000);
      std::vector<T> expected;
      for (ulong_ i = middle - 5000; i < middle + 5000; ++i) expected.push_back(formula(i));
      if (auto near = same(us::to_host(first, first + 10'000), expected); !near) {
        return near << " near " << middle;
      }
    }
    return follows(range.begin(), size, formula);
  }

  us::vector<uchar_> x, out;
};

TEST_F(Past32Bits, Map) {
  EXPECT_TRUE(is(x, cyclic));
  us::transform(x.rbegin(), x.rend(), out.begin(), _1 + 1);
  EXPECT_TRUE(is(out, [](auto i) { return byte(251U - i % 251U); }));
  us::gather(by_formula(_1 + 3U), by_formula(_1 + 3U) + (n - 3), x.begin(), out.begin());
  EXPECT_TRUE(is(
      out, [](auto i) { return cyclic(i + 3U); }, n - 3));
  us::rotate(x, x.begin() + 7);
  EXPECT_TRUE(is(x, [](auto i) { return cyclic(i + 7U); }));
}

TEST_F(Past32Bits, Reduce) {
  EXPECT_EQ(us::reduce(x, ulong_{0}), n * 125);
  EXPECT_EQ(us::count_if(x, _1 != 7), n - n / 251);
  EXPECT_DOUBLE_EQ(us::mean(x), 125);
  us::vector<ulong_> counts(251);
  us::histogram(x, 251, 0, 251, counts.begin());
  EXPECT_TRUE(holds(counts, std::vector(251, n / 251)));
  x[limit + 9] = 255;
  EXPECT_EQ(us::max_element(x) - x.begin(), limit + 9);
}

TEST_F(Past32Bits, Find) {
  x[limit + 9] = 255;
  EXPECT_EQ(us::find(x, 255) - x.begin(), limit + 9);
  EXPECT_FALSE(follows(x.begin(), n, cyclic));
  const auto needle = x.begin() + (limit + 5);
  EXPECT_EQ(us::search(x, needle, needle + 9) - x.begin(), limit + 5);
  EXPECT_EQ(us::find_end(x, x.begin(), x.begin() + 251) - x.begin(), n - 251);
}

TEST_F(Past32Bits, Scan) {
  us::inclusive_scan(x, out.begin());
  EXPECT_TRUE(is(
      out, [](auto i) { return byte(i / 251U * (251U * 125) + i % 251U * (i % 251U + 1U) / 2U); }));
  us::fill(out, 1);
  us::segmented_exclusive_scan(out, by_formula(_1 % 251U == 0U), out.begin(), uchar_{0});
  EXPECT_TRUE(is(out, cyclic));
}

TEST_F(Past32Bits, Compaction) {
  static constexpr ulong_ kept = n / 251 * 250;
  static_assert(kept > limit);
  EXPECT_EQ(us::copy_if(x, out.begin(), _1 != 250) - out.begin(), kept);
  EXPECT_TRUE(is(
      out, [](auto i) { return byte(i % 250U); }, kept));
  EXPECT_EQ(us::partition(x, _1 != 250) - x.begin(), kept);
  EXPECT_TRUE(is(x, [](auto i) { return byte(us::select(i < kept, i % 250U, ulong_{250})); }));
}

TEST_F(Past32Bits, ReduceByKey) {
  EXPECT_EQ(us::reduce_by_key(x, x.begin(), us::discard_iterator(), out.begin()).second, out.end());
  EXPECT_TRUE(is(out, cyclic));
  us::fill(x, 3);
  us::vector<ulong_> length(1);
  us::run_length_encode(x, out.begin(), length.begin());
  EXPECT_TRUE(holds(length, {n}));
}

TEST_F(Past32Bits, MergePath) {
  us::copy_n(by_formula(in_order), n, x.begin());
  const auto halved = by_formula([](auto i) { return in_order(2U * i); });
  us::merge(halved, halved + n / 2, halved, halved + n / 2, out.begin());
  EXPECT_TRUE(is(out, in_order));
  us::fill(out, 0);
  EXPECT_EQ(us::lower_bound(x, 250) - x.begin(), n / 251 * 250);
  EXPECT_EQ(us::set_union(x, halved, halved + n / 2, out.begin()), out.end());
  EXPECT_TRUE(is(out, in_order));
  us::vector<ulong_> sums(n / 251);
  us::fill(x, 1);
  const auto offsets = by_formula(_1 * 251U);
  us::segmented_reduce(x.begin(), offsets, offsets + (sums.size() + 1), sums.begin(), ulong_{0});
  EXPECT_EQ(us::count(sums, 251U), sums.size());
}

TEST_F(Past32Bits, RadixSort) {
  us::copy_n(by_formula([](auto i) { return byte(i / 251U); }), n, out.begin());
  us::sort_by_key(x, out.begin());
  EXPECT_TRUE(is(x, in_order));
  EXPECT_TRUE(is(out, [](auto i) { return byte(i % (n / 251)); }));
}

TEST_F(Past32Bits, RadixSortOfWords) {
  // An odd factor permutes the words. The first `n - limit` come twice.
  x = out = {};
  const auto mixed = by_formula([](auto i) {
    return us::select(i < limit, us::cast<uint_>(i) * 2654435761U, us::cast<uint_>(i));
  });
  us::vector<uint_> words(mixed, mixed + n);
  us::sort(words);
  EXPECT_TRUE(is(words, [](auto i) {
    return us::cast<uint_>(us::select(i < 2 * (n - limit), i / 2U, i - (n - limit)));
  }));
}

TEST_F(Past32Bits, MergeSort) {
  UPSWEEP_FUNCTION(bool, precedes, (uchar_ a, uchar_ b), { return a < b; });
  us::sort(x, precedes);
  EXPECT_TRUE(is(x, in_order));
}

TEST_F(Past32Bits, SegmentedSort) {
  const auto offsets = by_formula(_1 * 502U);
  us::segmented_sort(x, offsets, offsets + (n / 502 + 1));
  EXPECT_TRUE(is(x, [](auto i) { return byte(i % 502U / 2U); }));
}

TEST_F(Past32Bits, Selection) {
  x[limit + 9] = 255;
  us::vector<ulong_> places(2);
  us::top_k_by_key(x, numbered, 2, out.begin(), places.begin());
  EXPECT_TRUE(holds(places, {limit + 9, 250}));
  x[limit + 9] = cyclic(limit + 9);
  const auto nth = x.begin() + (limit + 1);
  us::nth_element(x, nth);
  EXPECT_EQ((*nth).read(), in_order(limit + 1));
  EXPECT_LE((*us::max_element(x.begin(), nth)).read(), in_order(limit + 1));
  EXPECT_GE((*us::min_element(nth, x.end())).read(), in_order(limit + 1));
  EXPECT_EQ(us::reduce(x, ulong_{0}), n * 125);
}

TEST_F(Past32Bits, AlongAnAxis) {
  namespace nd = us::nd;
  constexpr std::int64_t rows = n / 251;
  const nd::view matrix(x, {rows, 251}), result(out, {rows, 251});
  us::vector<ulong_> by_column(251), by_row(rows);
  nd::reduce(matrix, 0, nd::view(by_column, {251}));
  EXPECT_TRUE(follows(by_column.begin(), 251, _1 * ulong_{rows}));
  nd::reduce(matrix, 1, nd::view(by_row, {rows}));
  EXPECT_EQ(us::count(by_row, 251U * 125), by_row.size());
  nd::inclusive_scan(matrix, 0, result);
  EXPECT_TRUE(is(out, [](auto i) { return byte((i / 251U + 1U) * (i % 251U)); }));
  nd::inclusive_scan(matrix, 1, result);
  EXPECT_TRUE(is(out, [](auto i) { return byte(i % 251U * (i % 251U + 1U) / 2U); }));
  nd::copy(matrix.transposed(), nd::view(out, {251, rows}));
  EXPECT_TRUE(is(out, in_order));
}

TEST_F(Past32Bits, Shuffle) {
  us::philox engine(1);
  us::shuffle(x, engine);
  EXPECT_FALSE(follows(x.begin() + limit / 251 * 251, 251, cyclic));
  us::sort(x);
  EXPECT_TRUE(is(x, in_order));
}

}  // namespace
