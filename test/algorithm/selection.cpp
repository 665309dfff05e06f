#include "support/sequences.hpp"

namespace {

/// With small tiles, short inputs have several groups, and are selected from by blocks.
class Selection : public testing::Test {
 protected:
  static void SetUpTestSuite() {
    usual_ = us::get_tuning(us::system::default_queue());
    us::tuning small = usual_;
    small.select = {.group_size = 8, .item_bytes = 53, .groups_per_unit = 2};
    us::set_tuning(us::system::default_queue(), small);
  }
  static void TearDownTestSuite() { us::set_tuning(us::system::default_queue(), usual_); }

  const std::size_t count = on_simulator() ? 1'501 : 10'007;

 private:
  static inline us::tuning usual_;
};

/// By blocks, by digits alone, and by a full sort.
std::vector<std::size_t> amounts(std::size_t n) {
  std::vector<std::size_t> all{0, 1, 2, 64, 65, 129, n / 50, n / 8, n / 2, n - n / 8, n - 1, n};
  if (on_simulator()) all = {2, n / 8};
  std::erase_if(all, [n](std::size_t k) { return k > n; });
  return all;
}

template <class T>
std::vector<std::vector<T>> distributions(std::size_t n) {
  const auto uniform = random_values<T>(n);
  const auto few = mapped<T>(random_below(n, 5), [&](int pick) { return uniform[pick]; });
  if (on_simulator()) return {uniform, few};
  const auto skewed = mapped<T>(random_values<T>(n, 2), [](T x) { return x >> x % 61 % 32; });
  const auto up = rising<T>(n, 3);
  return {uniform, few, skewed, up, reversed(up), std::vector<T>(n), std::vector<T>(n, ~T{})};
}

template <class T, class Compare = std::less<>>
std::vector<T> sorted(std::vector<T> values, Compare compare = {}) {
  std::stable_sort(values.begin(), values.end(), compare);
  return values;
}

template <class T, class Compare = std::less<>>
void expect_nth_element(const std::vector<T>& values, std::size_t offset, Compare compare = {}) {
  const auto expected = sorted(values, compare);
  for (const std::size_t nth : amounts(values.size())) {
    SCOPED_TRACE(testing::Message() << "position " << nth << " of " << values.size());
    const auto run = [&] {
      const guarded<T> x(values, values.size(), offset);
      us::nth_element(x, x.begin() + nth, compare);
      return x.values();
    };
    const auto result = run();
    ASSERT_TRUE(begins(sorted(result), sorted(values)));
    if (nth == values.size()) continue;
    ASSERT_EQ(result[nth], expected[nth]);
    for (std::size_t i = 0; i < values.size(); ++i) {
      ASSERT_FALSE(i < nth ? compare(result[nth], result[i]) : compare(result[i], result[nth]))
          << i;
    }
    if (!on_simulator()) {
      ASSERT_TRUE(begins(run(), result)) << "on a second run";
    }
  }
}

template <class T, class Compare = std::less<>>
void expect_partial_sort(const std::vector<T>& values, std::size_t offset, Compare compare = {}) {
  const auto expected = sorted(values, compare);
  for (const std::size_t k : amounts(values.size())) {
    const guarded<T> x(values, values.size(), offset);
    us::partial_sort(x, x.begin() + k, compare);
    ASSERT_TRUE(begins(prefix(x.values(), k), expected)) << k << " of " << values.size();
    ASSERT_TRUE(begins(sorted(x.values()), sorted(values))) << k << " of " << values.size();
  }
}

TEST_F(Selection, NthElement) {
  std::size_t offset = 0;
  for (const auto& values : distributions<uint_>(count)) expect_nth_element(values, offset++ % 2);
}

TEST_F(Selection, PartialSort) {
  std::size_t offset = 1;
  for (const auto& values : distributions<uint_>(count)) expect_partial_sort(values, offset++ % 2);
}

TEST_F(Selection, AtEachSize) {
  for (const placement& where : placements(on_simulator() ? 300 : 5'000)) {
    const auto values = random_below<uint_>(where.size, 3'000);
    expect_nth_element(values, where.input_offset);
    expect_partial_sort(values, where.input_offset);
  }
}

TEST_F(Selection, WithTheUsualTiles) {
  const us::command_queue queue = new_queue();
  const us::tile_policy policy = us::get_tuning(queue).select;
  const std::size_t tiles = 3 * policy.groups_per_unit * queue.get_device().compute_units();
  const std::size_t n = tiles * policy.group_size * policy.item_bytes / sizeof(uint_) + 11;
  const auto values = random_values<uint_>(on_simulator() ? 5'003 : n);
  const auto expected = sorted(values);
  for (const std::size_t nth : {std::size_t{7}, values.size() / 2}) {
    us::vector<uint_> x(values);
    us::nth_element(x, x.begin() + nth, queue);
    auto result = us::to_host(x);
    std::sort(result.begin(), result.begin() + nth);
    std::sort(result.begin() + nth + 1, result.end());
    EXPECT_TRUE(begins(result, expected));
  }
}

TEST_F(Selection, TiesGoToEarlierPositions) {
  for (const std::size_t distinct : {1, 3, 2'000}) {
    const auto values = tagged(random_below(count, distinct));
    expect_nth_element(values, 0, key_less);
    expect_partial_sort(values, 1, key_less);
    if (on_simulator()) break;
  }
}

TEST_F(Selection, MedianOfSignedBytes) {
  const auto values = converted<us::char_>(random_values<uchar_>(count));
  const guarded<us::char_> x(values, count, 1);
  us::nth_element(x, x.begin() + count / 2);
  EXPECT_EQ(x.values()[count / 2], sorted(values)[count / 2]);
}

TEST_F(Selection, StructsByAMember) {
  const auto values = random_values<padded>(count);
  const auto by_last = [](const padded& a, const padded& b) { return a.last > b.last; };
  const us::field<ushort_> last("last");
  us::vector<padded> x(values);
  us::nth_element(x.rbegin(), x.rbegin() + 40, x.rend(), last(_1) > last(_2));
  EXPECT_EQ(us::to_host(x)[count - 41], sorted(reversed(values), by_last)[40]);
}

TEST_F(Selection, TopKOfLongKeys) {
  for (const auto& values : distributions<ulong_>(count)) {
    const us::vector<ulong_> x(values);
    const auto expected = sorted(values, std::greater<>{});
    for (const std::size_t k : amounts(count)) {
      const guarded<ulong_> out(k, 1);
      ASSERT_TRUE(us::top_k(x, k, out.begin()) == out.end());
      ASSERT_TRUE(begins(out.values(), expected)) << "k = " << k;
    }
    EXPECT_TRUE(holds(x, values));
  }
}

TEST_F(Selection, PositionsOfTheGreatestFloats) {
  const auto values = awkward_floats(count);
  std::vector<uint_> positions(count);
  std::iota(positions.begin(), positions.end(), 0);
  positions = sorted(positions, [&](uint_ a, uint_ b) {
    return !std::isnan(values[b]) && !(values[a] <= values[b]);  // NaNs are the greatest
  });
  const auto expected = bits_of(mapped<float>(positions, [&](uint_ at) { return values[at]; }));
  const guarded<float> x(values, count, 3);
  for (const std::size_t k : amounts(count)) {
    const guarded<float> keys(k, 1);
    const guarded<uint_> out(k, 2);
    const auto [keys_end, out_end] =
        us::top_k_by_key(x, us::counting_iterator<uint_>(0), k, keys.begin(), out.begin());
    ASSERT_TRUE(keys_end == keys.end() && out_end == out.end());
    ASSERT_TRUE(begins(out.values(), positions)) << "k = " << k;
    ASSERT_TRUE(begins(bits_of(keys.values()), expected)) << "k = " << k;
  }
}

TEST_F(Selection, CopiesAsManyAsBothRangesHave) {
  const auto values = random_values<uint_>(count);
  const auto expected = sorted(values);
  us::vector<uint_> x(values), out(count + 5, 9);
  EXPECT_TRUE(us::partial_sort_copy(x, out.begin(), out.begin()) == out.begin());
  EXPECT_TRUE(us::top_k(x, -1, out.begin(), std::less<>{}) == out.begin());
  EXPECT_TRUE(us::partial_sort_copy(x, out.begin(), out.end()) == out.end() - 5);
  EXPECT_TRUE(begins(expected, us::to_host(out)));
  EXPECT_EQ(out.back(), 9U);

  EXPECT_TRUE(us::partial_sort_copy(x, x.begin() + 3, x.begin() + 13) == x.begin() + 13);
  auto overwritten = values;
  std::copy_n(expected.begin(), 10, overwritten.begin() + 3);
  EXPECT_TRUE(holds(x, overwritten));
}

TEST_F(Selection, OtherComparisonsTakeASort) {
  const auto values = tagged(random_below(700, 50));
  const auto compare = [](auto a, auto b) { return !((a >> 32) >= (b >> 32)); };
  const us::vector<ulong_> x(values);
  us::vector<ulong_> out(30);
  us::top_k(x, out.size(), out.begin(), compare);
  EXPECT_TRUE(begins(us::to_host(out), sorted(values, compare)));
  expect_partial_sort(values, 0, compare);
}

TEST_F(Selection, BadRangesThrowBeforeAnyWrite) {
  const auto values = random_values<uint_>(count);
  us::vector<uint_> x(values), out(4, 9);
  EXPECT_TRUE(throws<us::invalid_argument>([&] { us::top_k(x, 5, out.begin()); }, {"too short"}));
  EXPECT_TRUE(throws<us::invalid_argument>(
      [&] { us::nth_element(x.begin(), x.begin() + 9, x.begin() + 8); }, {"position 9"}));
  EXPECT_TRUE(throws<us::invalid_argument>(
      [&] { us::partial_sort(x.begin() + 1, x.begin(), x.end()); }, {"position -1"}));
  EXPECT_TRUE(holds(out, std::vector<uint_>(4, 9)));
  EXPECT_TRUE(holds(x, values));
}

TEST_F(Selection, PermutationsOfNumbers) {
  auto values = random_below<uint_>(count, 100);
  const us::vector<uint_> x(values), y(reversed(values));
  EXPECT_TRUE(us::is_permutation(x, x.begin()));
  EXPECT_TRUE(us::is_permutation(x, y.begin(), y.end()));
  EXPECT_TRUE(us::is_permutation(x.end(), x.end(), y.end()));
  EXPECT_FALSE(us::is_permutation(x, y.begin(), y.end() - 1));
  values[count / 2] ^= 1;
  EXPECT_FALSE(us::is_permutation(us::vector<uint_>(values), y.begin()));
}

TEST_F(Selection, PermutationsByAPredicate) {
  const auto keys = random_below(on_simulator() ? 20 : 500, 9);
  const us::vector<ulong_> x(tagged(keys));
  auto others = reversed(keys);
  EXPECT_TRUE(us::is_permutation(x, us::vector<ulong_>(tagged(others)).begin(), key_equal));
  others[7] = (others[7] + 1) % 9;
  EXPECT_FALSE(us::is_permutation(x, us::vector<ulong_>(tagged(others)).begin(), key_equal));
}

TEST_F(Selection, KeysThatChangeTouchNothingOutside) {
  us::vector<uint_> calls(1);
  UPSWEEP_CLOSURE(uint_, key_of, (uint_ x), (calls), {
    const uint call = atomic_inc(calls);
    return x % 2 != 0 ? ~call : call * 2654435761u;
  });
  const auto values = random_values<uint_>(count);
  for (const std::size_t k : {std::size_t{3}, count / 8}) {
    const guarded<uint_> x(values, count, 3);
    us::nth_element(x, x.begin() + k, key_of(_1) < key_of(_2));
    EXPECT_EQ(x.values().size(), count);  // which checks the guards
  }
}

}  // namespace
