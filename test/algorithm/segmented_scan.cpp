#include "support/checks.hpp"
#include "support/segments.hpp"

namespace {

/// Every element a head; several heads in a chunk; a few in a tile; segments that span tiles; none.
std::vector<std::vector<uchar_>> head_patterns(std::size_t count) {
  if (on_simulator()) return {random_heads(count, 700)};
  return {random_heads(count, 1), random_heads(count, 5), random_heads(count, 700),
          random_heads(count, count / 2), std::vector<uchar_>(count)};
}

TEST(SegmentedScan, Inclusive) {
  const auto values = random_values<int>(several_tiles(4));
  for (const auto& heads : head_patterns(values.size())) {
    const guarded<uchar_> flags(heads, heads.size(), 9);
    expect_writes(values, inclusive_by_segment(values, heads), [&](auto& in, auto out) {
      return us::segmented_inclusive_scan(in, flags.begin(), out);
    });
  }
}

TEST(SegmentedScan, ExclusiveFloats) {
  const auto values = random_values<float>(several_tiles(4));
  for (const auto& heads : head_patterns(values.size())) {
    const guarded<uchar_> flags(heads, heads.size(), 0);
    expect_writes(values, exclusive_by_segment(values, heads, 100.F), [&](auto& in, auto out) {
      return us::segmented_exclusive_scan(in, flags.begin(), out, 100.F);
    });
  }
}

TEST(SegmentedScan, ExclusiveMinimaOfBytes) {
  const auto values = random_values<uchar_>(several_tiles(1));
  const auto heads = random_heads(values.size(), 50);
  const guarded<uchar_> flags(heads, heads.size(), 0);
  const uchar_ init = 200;
  expect_writes(
      values,
      exclusive_by_segment(values, heads, init, [](uchar_ a, uchar_ b) { return std::min(a, b); }),
      [&](auto& in, auto out) {
        return us::segmented_exclusive_scan(in, flags.begin(), out, init, us::min<uchar_>{});
      });
}

TEST(SegmentedScan, ExclusiveKeepsOrder) {
  const auto values = random_values<nested>(several_tiles(sizeof(nested)));
  const nested init{1, {3, 5}};
  for (const auto& heads : head_patterns(values.size())) {
    const guarded<uchar_> flags(heads, heads.size(), 1);
    expect_writes(values, exclusive_by_segment(values, heads, init, chain<nested>::on_host),
                  [&](auto& in, auto out) {
                    return us::segmented_exclusive_scan(in, flags.begin(), out, init,
                                                        chain<nested>::on_device());
                  });
  }
}

TEST(SegmentedScan, HeadsOnAndBesideTileBoundaries) {
  const auto values = random_values<int>(several_tiles(4));
  const us::vector<int> x(values);
  us::vector<int> out(x.size());
  for (const std::size_t period : {16, 1024, 16'384}) {
    for (const std::size_t phase : {period - 1, period, period + 1, period + 16}) {
      std::vector<uchar_> heads(x.size());
      for (std::size_t i = phase; i < heads.size(); i += period) heads[i] = 1;
      const us::vector<uchar_> flags(heads);
      us::segmented_inclusive_scan(x, flags.begin(), out.begin());
      ASSERT_TRUE(holds(out, inclusive_by_segment(values, heads))) << period << ", " << phase;
    }
  }
}

TEST(SegmentedScan, IntoItsOwnFlags) {
  const auto heads = random_heads(several_tiles(4), 40);
  const auto values = random_values<int>(heads.size());
  // A flag's low byte is zero, so it must be tested at its full width.
  us::vector<int> flags(mapped<int>(heads, [](int head) { return head << 8; }));
  us::segmented_inclusive_scan(us::vector<int>(values), flags.begin(), flags.begin());
  EXPECT_TRUE(holds(flags, inclusive_by_segment(values, heads)));
}

TEST(SegmentedScan, InclusiveByKey) {
  const auto values = random_values<int>(several_tiles(4));
  for (const auto& heads : head_patterns(values.size())) {
    const guarded<int> keys(keys_for(heads), heads.size(), 0);
    expect_writes(values, inclusive_by_segment(values, heads), [&](auto& in, auto out) {
      return us::inclusive_scan_by_key(keys.begin(), keys.begin() + (in.end() - in.begin()),
                                       in.begin(), out);
    });
  }
}

TEST(SegmentedScan, ByKeyIntoItsOwnKeys) {
  const auto values = random_values<int>(several_tiles(4));
  const guarded<int> x(values, values.size(), 9);
  const auto heads = random_heads(values.size(), 40);
  expect_writes(keys_for(heads), inclusive_by_segment(values, heads), [&](auto& keys, auto out) {
    return us::inclusive_scan_by_key(keys, x.begin(), out);
  });
  expect_writes(keys_for(heads), exclusive_by_segment(values, heads, 3), [&](auto& keys, auto out) {
    return us::exclusive_scan_by_key(keys, x.begin(), out, 3);
  });
}

TEST(SegmentedScan, ByKeyWith129EqualKeys) {
  for (const int key : {0, 7}) {
    us::vector<int> ones(129, 1);
    us::inclusive_scan_by_key(us::vector<int>(129, key), ones.begin(), ones.begin());
    EXPECT_TRUE(holds(ones, running_totals<int>(std::vector(129, 1))));
  }
}

TEST(SegmentedScan, ByStructKeysWiderThanTheValues) {
  const auto values = random_values<ushort_>(several_tiles(sizeof(padded)));
  const auto heads = random_heads(values.size(), 300);
  const auto keys = mapped<padded>(keys_for(heads), [](int key) {
    return padded{1, 2, static_cast<ushort_>(key)};
  });
  const guarded<ushort_> x(values, values.size(), 3);
  expect_writes(keys, inclusive_by_segment(values, heads),
                [&](auto& in, auto out) { return us::inclusive_scan_by_key(in, x.begin(), out); });
}

}  // namespace
