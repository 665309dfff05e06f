// The radix sort, on many inputs of few types: each combination takes seconds to build under the
// GPU policy. sort_types.cpp has the other types.
#include <climits>
#include <iostream>

#include "support/forms.hpp"
#include "support/process.hpp"
#include "support/sorting.hpp"

namespace {

// The GPU policy samples 2048 equal stretches of the keys. These sizes leave the longest tail that
// it does not see, where the shapes below hide their exceptions.
constexpr std::size_t unseen_tail = 2000;
constexpr std::size_t with_stretches_of(std::size_t length) { return 2048 * length + 2037; }

constexpr shape one_crowd_shape{
    "one crowd", [](draw d) { return d.i + 100 >= d.n ? d.max / 3 + d.bits % 50 : d.bits; }};
constexpr shape missed_bit_shape{"a high bit in one key",
                                 [](draw d) { return d.bits % 200 | d.is_last() * d.top_bit(); }};

/// Keys that a sample takes for even, so that they are meant for buckets.
constexpr shape even_shapes[] = {
    uniform_shape,
    {"five sevenths of the range", [](draw d) { return d.bits % (d.max / 7 * 5); }},
    {"a narrow range", [](draw d) { return 123'456'789 + d.bits % 3'000'017; }},
    {"both signs", [](draw d) { return d.bits % 2'000'001 - 1'000'000; }},
    {"only the low 32 bits", [](draw d) { return 0xabcdef12'00000000 | d.bits >> 32; }},
    {"only the low 40 bits", [](draw d) { return 0xabcdef00'00000000 | d.bits >> 24; }},
    {"with extremes", [](draw d) { return d.i % 2999 == 5 ? d.extreme() : d.bits; }},
    {"an outlier above", [](draw d) { return d.is_last() ? 1 << 29 : d.bits >> 36; }},
    {"an outlier below", [](draw d) { return d.is_last() ? 0 : (1 << 29) + (d.bits >> 36); }},
    {"an outlier below keys that reach the top",
     [](draw d) { return d.is_last() ? d.top_bit() : d.bits & (d.top_bit() - 1); }},
    {"the same without a sign", [](draw d) { return d.is_last() ? 0 : d.bits | d.top_bit(); }},
    {"an outlier in the top bit", [](draw d) { return d.bits >> 36 | d.is_last() * d.top_bit(); }},
    {"an overfull bucket",
     [](draw d) { return d.i + unseen_tail >= d.n ? d.max / 3 + d.bits % 5 : d.bits; }},
    {"copies far apart", [](draw d) { return d.one_of(8191); }},
    {"copies side by side", [](draw d) { return d.bits % 100'003; }},
    {"crowds", [](draw d) { return d.one_of(4093) + (d.bits >> 58); }},
    one_crowd_shape,
    {"triples that differ in their low bits",
     [](draw d) { return scrambled(d.i % (d.n / 3)) ^ d.bits % 4; }},
};

/// Keys for each number of passes by digit, and keys that mislead a sample.
constexpr shape digit_shapes[] = {
    {"one digit", [](draw d) { return d.bits & 0x7f8; }},
    {"two digits", [](draw d) { return d.bits & 0x0f00'00f0; }},
    {"three digits", [](draw d) { return d.bits & 0x0300'3003; }},
    {"all digits", [](draw d) { return d.bits & 0x01010101'01010101; }},
    missed_bit_shape,
    {"a low bit in one key", [](draw d) { return d.bits % 200 << 12 | (d.is_last() ? 0 : 1); }},
    {"equal but for a lesser", [](draw d) -> ulong_ { return d.is_last() ? 6 : 7; }},
    {"equal but for a greater", [](draw d) -> ulong_ { return d.is_last() ? 8 : 7; }},
    {"nearly sorted", [](draw d) { return d.bits % 100 == 0 ? d.bits % d.n : d.i; }},
    {"sorted but for the last", [](draw d) { return d.is_last() ? 0 : d.i + 1; }},
    {"sorted but for a swap", [](draw d) { return d.i - (d.i == 4096 ? 2 : 0); }},
    {"reversed but for the last", [](draw d) { return d.is_last() ? d.n : d.n - d.i; }},
    {"reversed but for a swap", [](draw d) { return d.n - d.i + (d.i == 4096 ? 2 : 0); }},
    {"reversed but for a tie", [](draw d) { return d.n - d.i + (d.i == 4096 ? 1 : 0); }},
};

using sort_check = testing::AssertionResult (*)(const shape&, std::size_t n);

testing::AssertionResult ints_descending(const shape& keys, std::size_t n) {
  return sorts(keys_of<int>(keys, n), std::greater<>{});
}
testing::AssertionResult longs(const shape& keys, std::size_t n) {
  return sorts(keys_of<ulong_>(keys, n));
}
testing::AssertionResult floats(const shape& keys, std::size_t n) {
  return sorts(keys_of<float>(keys, n));
}
testing::AssertionResult pairs(const shape& keys, std::size_t n) {
  return sorts_by_key(keys_of<uint_>(keys, n), positions(n));
}
testing::AssertionResult structs_descending(const shape& keys, std::size_t n) {
  return sorts_by_key(keys_of<us::long_>(keys, n), random_values<padded>(n), std::greater<>{});
}

void expect_sorts(sort_check check, std::span<const shape> shapes,
                  const std::vector<std::size_t>& sizes) {
  for (const std::size_t n : sizes) {
    for (const shape& each : shapes) EXPECT_TRUE(check(each, n)) << each.name << ", " << n;
  }
}

/// Every route that a range with one level of buckets can take.
void expect_sorts_each_shape(sort_check check) {
  if (on_simulator()) {
    // A much shorter range is sampled twice in places, and so does not look even.
    expect_sorts(check, {{one_crowd_shape}}, {with_stretches_of(8)});
    expect_sorts(check, {{missed_bit_shape}}, {2'101});
    return;
  }
  expect_sorts(check, even_shapes, {with_stretches_of(19)});
  expect_sorts(check, digit_shapes, {with_stretches_of(9)});
  expect_sorts(check, common_shapes, {300, with_stretches_of(19)});
}

/// More keys than 256 buckets hold. The CPU policy has no buckets, but more than one leaf.
void expect_sorts_in_two_levels(sort_check check, std::size_t stretch) {
  const bool serial = us::get_tuning(us::system::default_queue()).serial;
  expect_sorts(check, std::span(even_shapes).first(serial ? 2 : std::size(even_shapes)),
               {with_stretches_of(on_gpu() ? 10 * stretch : stretch)});
}

TEST(Sort, IntsDescending) { expect_sorts_each_shape(ints_descending); }
TEST(Sort, Longs) { expect_sorts_each_shape(longs); }
TEST(Sort, Floats) { expect_sorts_each_shape(floats); }
TEST(Sort, Pairs) { expect_sorts_each_shape(pairs); }
TEST(Sort, StructsDescending) { expect_sorts_each_shape(structs_descending); }

TEST(Sort, IntsInTwoLevels) { expect_sorts_in_two_levels(ints_descending, 150); }
TEST(Sort, LongsInTwoLevels) { expect_sorts_in_two_levels(longs, 75); }
TEST(Sort, PairsInTwoLevels) { expect_sorts_in_two_levels(pairs, 75); }
TEST(Sort, StructsInTwoLevels) { expect_sorts_in_two_levels(structs_descending, 50); }

// Any other id would read far outside the table.
TEST(Sort, ProjectsOnlyRealItems) {
  const auto keys = random_values<uint_>(with_stretches_of(19));
  const us::vector<uint_> table(keys);
  UPSWEEP_CLOSURE(uint_, key_of, (int id), (table), { return table[id - 1000000000]; });
  us::vector<int> ids(keys.size());
  us::iota(ids, 1'000'000'000);
  us::sort(ids, std::less<>{}, key_of);

  std::vector<int> expected(keys.size());
  std::iota(expected.begin(), expected.end(), 1'000'000'000);
  std::ranges::stable_sort(expected, {}, [&](int id) { return keys[id - 1'000'000'000]; });
  EXPECT_EQ(us::to_host(ids), expected);
}

TEST(Sort, AClosureReadsTheRangeAsItWas) {
  const auto ids = random_below<int>(300'000, 300'000);
  us::vector<int> x(ids);
  UPSWEEP_CLOSURE(uint_, key_of, (int id), (x), { return x[id]; });
  us::sort(x, std::less<>{}, key_of);

  auto expected = ids;
  std::ranges::stable_sort(expected, {}, [&](int id) { return ids[id]; });
  EXPECT_EQ(us::to_host(x), expected);
}

// Products crowd some buckets and leave others short.
TEST(Sort, UnevenBucketsInSmallGroups) {
  const us::command_queue queue = new_queue();
  us::tuning small = us::get_tuning(queue);
  small.tile_sort.group_size = small.radix_sort.group_size = 32;
  us::set_tuning(queue, small);
  for (unsigned seed = 0; seed < 20; ++seed) {
    std::mt19937 random(seed);
    std::vector<uint_> keys(100'000);
    for (uint_& key : keys) key = random() % 1000;
    for (uint_& key : keys) key = key * random() % 77'777;
    us::vector<uint_> x(keys, queue);
    us::sort(x);
    std::sort(keys.begin(), keys.end());
    ASSERT_TRUE(holds(x, keys)) << seed;
  }
}

TEST(Sort, HostMemory) {
  auto keys = random_values<int>(1'001);
  auto expected = keys;
  std::ranges::sort(expected, std::greater<>{});
  us::sort(keys, std::greater<>{});
  EXPECT_EQ(keys, expected);
}

TEST(Sort, Millions) {
  if (!on_gpu()) GTEST_SKIP() << "too slow without a GPU";
  expect_sorts(ints_descending, {{uniform_shape}}, {1 << 23});
  expect_sorts(pairs, {{uniform_shape, few_values_shape}}, {3'000'001});
  expect_sorts(longs, {{uniform_shape}}, {3'000'017});
}

TEST(Sort, AroundEachTile) {
  const shape shapes[] = {uniform_shape, few_values_shape};
  expect_sorts(ints_descending, shapes, around_tiles(&us::tuning::short_sort, 4, {1}));
  expect_sorts(ints_descending, shapes, around_tiles(&us::tuning::radix_sort, 4, {1, 2}));
  expect_sorts(pairs, shapes, around_tiles(&us::tuning::short_sort, 8, {1}));
  expect_sorts(pairs, shapes, around_tiles(&us::tuning::wide_radix_sort, 8, {1, 2}));
}

TEST(Sort, AtEachSizeInEachForm) {
  for (const placement& where : placements(20'000)) {
    const auto keys = random_below<uint_>(where.size, 1'000);
    const guarded<uint_> x(keys, where.size, where.input_offset);
    const guarded<uint_> y(positions(where.size), where.size, where.output_offset);
    IN_SOME_FORM(stable_sort_by_key, x.begin(), x.end(), y.begin());
    const auto order = stable_order(keys);
    ASSERT_TRUE(is_in_order(x.values(), keys, order)) << where;
    ASSERT_TRUE(begins(y.values(), order)) << where;

    const auto wide = keys_of<ulong_>(uniform_shape, where.size);
    const guarded<ulong_> z(wide, where.size, where.input_offset);
    IN_SOME_FORM(stable_sort, z.begin(), z.end());
    ASSERT_TRUE(is_in_order(z.values(), wide, stable_order(wide))) << where;
  }
}

TEST(Sort, TheLeastIntComesLastWhenDescending) {
  us::vector<int> x{0, INT_MIN, INT_MAX, -1, INT_MIN + 1, 1};
  us::sort(x, std::greater<>{});
  EXPECT_TRUE(holds(x, {INT_MAX, 1, 0, -1, INT_MIN + 1, INT_MIN}));
}

TEST(Sort, ZerosAreEqualAndNansComeLast) {
  constexpr uint_ minus = 0x8000'0000, infinity = 0x7f80'0000, nan = 0x7fc0'0000;
  const std::vector<uint_> bits{nan + 5,      0,        minus, minus | nan,      1,  0, minus | 1,
                                infinity + 1, infinity, minus, minus | infinity, ~0U};
  const auto keys = mapped<float>(bits, [](uint_ x) { return std::bit_cast<float>(x); });
  us::vector<float> x(keys);
  us::sort(x);
  EXPECT_TRUE(is_in_order(us::to_host(x), keys, {10, 6, 1, 2, 5, 9, 4, 8, 0, 3, 7, 11}));

  const auto many = awkward_floats(40'009);
  EXPECT_TRUE(sorts(many));
  EXPECT_TRUE(sorts(mapped<float>(many, [](float key) { return std::copysign(0.F, key); })));
}

auto cost_of_pairs(std::size_t n, std::size_t offset) {
  const guarded<uint_> keys(random_values<uint_>(n), n, offset), values(positions(n), n, 1);
  return cost_of([&] { us::sort_by_key(keys, values.begin()); });
}

TEST(Sort, NewSizesAndOffsetsBuildNothing) {
  cost_of_pairs(2, 0);
  for (std::size_t n = 3; n < 600'000; n = 3 * n + 1) {
    EXPECT_EQ(cost_of_pairs(n, n % 7).source_builds, 0U) << n;
  }
}

TEST(Sort, ASmallInputIsOneLaunch) {
  for (const std::size_t n : {0, 1}) EXPECT_EQ(cost_of_pairs(n, 3).kernel_launches, 0U) << n;
  for (const std::size_t n : {2, 100, 256}) EXPECT_EQ(cost_of_pairs(n, 3).kernel_launches, 1U) << n;
}

TEST(Sort, BadRangesThrowBeforeAnyWrite) {
  const auto values = random_values<uint_>(100);
  us::vector<uint_> x(values), few(99, 7);
  const auto first = x.begin();
  const auto refused = throws<us::invalid_argument>;
  EXPECT_TRUE(refused([&] { us::sort_by_key(first + 5, first, few.begin()); }, {"swap"}));
  EXPECT_TRUE(refused([&] { us::sort_by_key(x, few.begin()); }, {"too short"}));
  EXPECT_TRUE(refused([&] { us::sort_by_key(first, first + 50, first + 49); }, {"overlap"}));
  EXPECT_TRUE(refused([&] { us::sort_by_key(first + 1, first + 51, first); }, {"overlap"}));
  EXPECT_TRUE(refused([&] { us::argsort(x, few.begin()); }, {"too short"}));
  EXPECT_TRUE(holds(x, values));
  EXPECT_TRUE(holds(few, std::vector<uint_>(99, 7)));
}

TEST(Sort, KeysAndValuesMayBeNeighbours) {
  us::vector<uint_> x{2, 1, 2, 0, 10, 11, 12, 13};
  us::sort_by_key(x.begin(), x.begin() + 4, x.begin() + 4);
  EXPECT_TRUE(holds(x, {0, 1, 2, 2, 13, 11, 10, 12}));
}

// Keys and values each fit an allocation, but the scratch memory holds them side by side.
const child_program sort_too_much("sort-too-much", [] {
  const std::size_t limit = us::system::default_device().max_memory_alloc_size();
  if (limit > 512 << 20) return void(std::cout << "no limit");
  std::vector<uint_> before = random_values<uint_>(1 << 16);
  while (before.size() * 8 <= limit) {
    const std::vector<uint_> block = prefix(before, 1 << 16);
    before.insert(before.end(), block.begin(), block.end());
  }
  us::vector<uint_> keys(before), values(before);
  const us::vector<int> offsets{0, 100, static_cast<int>(before.size())};
  const auto runs_out = [&](const std::function<void()>& sort) {
    return throws<us::out_of_memory>(sort, {std::to_string(limit)}) && holds(keys, before) &&
           holds(values, before);
  };
  std::cout << runs_out([&] { us::sort_by_key(keys, values.begin()); })
            << runs_out([&] { us::segmented_sort_by_key(keys, values.begin(), offsets); });
});

TEST(Sort, WithoutScratchMemoryTheInputIsIntact) {
  const environment limits{{"POCL_MEMORY_LIMIT", "1"},
                           {"CL_CONFIG_CPU_FORCE_MAX_MEM_ALLOC_SIZE", "256MB"}};
  const std::string printed = child_process(sort_too_much, limits).output();
  if (printed == "no limit") GTEST_SKIP() << "the device's memory cannot be limited";
  EXPECT_EQ(printed, "11");
}

}  // namespace
