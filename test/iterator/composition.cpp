// Each skeleton treats a nest of fancy iterators as it treats the plain values, in as many
// launches.
#include "support/as_std.hpp"

namespace {

class Composition : public testing::Test {
 protected:
  /// Gives `keys`, as the sum of a range read backwards and of every other one of a permutation.
  auto fancy_input() {
    auto rest = keys;
    const auto noise = random_values<int>(room);
    for (std::size_t i = 0; i < rest.size(); ++i) rest[i] -= noise[indices[2 * i]];
    const auto picked = us::make_permutation_iterator(us::vector<int>(noise).begin(), map.begin());
    const auto both = us::make_zip_iterator(us::vector<int>(reversed(rest)).rbegin(),
                                            us::make_strided_iterator(picked, 2));
    return us::make_transform_iterator(both, us::get<0>(_1) + us::get<1>(_1));
  }

  /// `call(first, last, out)` returns a number: how many elements it wrote, or else its answer.
  template <class Call>
  void expect_same_as_plain(const Call& call) {
    const auto before = stale_values<int>(room);
    us::vector<int> plain(before), backwards(room), scattered(2 * room);
    const auto first = fancy_input();
    const auto back = backwards.rbegin();
    const auto spread =
        us::make_permutation_iterator(us::make_strided_iterator(scattered.begin(), 2), map.begin());
    const auto out = us::make_transform_output_iterator(
        us::make_zip_iterator(back, us::discard_iterator(), spread), us::make_tuple(_1, _1, _1));
    us::copy(plain, out);

    std::ptrdiff_t expected = 0, actual = 0;
    const us::vector<int> x(keys);
    const auto usual = cost_of([&] { expected = call(x.begin(), x.end(), plain.begin()); });
    const auto cost = cost_of([&] { actual = call(first, first + keys.size(), out); });
    EXPECT_EQ(actual, expected);
    EXPECT_EQ(cost.kernel_launches, usual.kernel_launches);

    const auto results = us::to_host(plain);
    EXPECT_TRUE(holds(backwards, reversed(results)));
    std::vector<int> spread_results(scattered.size());
    for (std::size_t i = 0; i < room; ++i) spread_results[2 * indices[i]] = results[i];
    EXPECT_TRUE(holds(scattered, spread_results));
  }

  const std::vector<int> keys = rising(several_tiles(4) / 2, 3);

 private:
  const std::size_t room = 2 * keys.size();
  const std::vector<int> indices = shuffled_indices(room);
  const us::vector<int> map = us::vector<int>(indices);
};

#define TEST_COMPOSITION(name, ...)                                                     \
  TEST_F(Composition, name) {                                                           \
    expect_same_as_plain(                                                               \
        [&](auto first, auto last, [[maybe_unused]] auto out) { return __VA_ARGS__; }); \
  }

TEST_COMPOSITION(Map, us::adjacent_difference(first, last, out) - out)
TEST_COMPOSITION(Reduce, us::max_element(first, last) - first)
TEST_COMPOSITION(Scan, us::inclusive_scan(first, last, out, us::max<int>{}) - out)
TEST_COMPOSITION(Find, us::find(first, last, keys[keys.size() / 2]) - first)
TEST_COMPOSITION(BinarySearch, us::lower_bound(first, last, first, last, out) - out)
TEST_COMPOSITION(Compaction, us::unique_copy(first, last, out) - out)
TEST_COMPOSITION(ReduceByKey,
                 us::reduce_by_key(first, last, first, us::discard_iterator(), out).second - out)
TEST_COMPOSITION(SegmentedReduce, us::segmented_reduce(first, first, last, out, 5) - out)
TEST_COMPOSITION(Merge, us::merge(first, last, first + 99, last, out) - out)
TEST_COMPOSITION(SetOperation, us::set_union(first + 99, last, first, last - 99, out) - out)

// The member's name is known only at run time, and is bound between the range's reader and writer.
TEST_F(Composition, APermutationIsSortedInPlaceByAMember) {
  const auto values = random_values<affine>(several_tiles(sizeof(affine)));
  const us::vector<int> places(shuffled_indices(values.size()));
  us::vector<affine> x(values.size());
  const auto first = us::make_permutation_iterator(x.begin(), places.begin());
  us::copy(us::vector<affine>(values), first);
  const us::field<uint_> shift("shift");
  us::sort(first, first + x.size(), shift(_1) + 1U <= shift(_2));

  auto expected = values;
  std::ranges::stable_sort(expected, {}, &affine::shift);
  EXPECT_TRUE(same(us::to_host(first, first + x.size()), expected));
}

TEST_F(Composition, AZipIsRearrangedAsOneRange) {
  const auto tags = random_values<uchar_>(keys.size());
  const guarded<int> x(reversed(keys), keys.size(), 1);
  const guarded<uchar_> y(tags, tags.size(), 2);
  const auto both = us::make_zip_iterator(x.begin(), y.begin());
  const auto middle = us::stable_partition(both, both + keys.size(), us::get<0>(_1) < 1000);

  auto expected_keys = reversed(keys);
  auto expected_tags = tags;
  const auto kept = std::count_if(keys.begin(), keys.end(), below(1000));
  std::rotate(expected_keys.begin(), expected_keys.end() - kept, expected_keys.end());
  std::rotate(expected_tags.begin(), expected_tags.end() - kept, expected_tags.end());
  EXPECT_EQ(middle - both, kept);
  EXPECT_TRUE(identical(x.values(), expected_keys));
  EXPECT_TRUE(identical(y.values(), expected_tags));
}

}  // namespace
