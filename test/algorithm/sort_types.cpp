// Sorts of each type of key, value and iterator, and the orders that take the radix sort.
#include "support/sorting.hpp"

/// So large that it moves only once, after its key is sorted with its position.
struct bulky {
  int key;
  uint_ words[16];
  bool operator==(const bulky&) const = default;
};
UPSWEEP_ADAPT_STRUCT(bulky, bulky, (key, words))

namespace {

enum class level : short {};

/// In one launch, and past a leaf or a tile.
constexpr std::size_t sizes[] = {2, 33, 200, 70'001};

template <class T, class Compare>
void expect_sorts(Compare compare) {
  for (const std::size_t n : sizes) {
    for (const shape& each : {uniform_shape, extremes_shape}) {
      ASSERT_TRUE(sorts(keys_of<T>(each, n), compare)) << each.name << ", " << n;
    }
    if constexpr (is_float<T>) {
      ASSERT_TRUE(sorts(converted<T>(awkward_floats(n)), compare)) << n;
    }
  }
}

// Each width and each kind of number goes both ways, here or in sort.cpp.
constexpr std::less<> up;
constexpr std::greater<> down;

TEST(SortTypes, Bytes) {
  expect_sorts<us::char_>(up);
  expect_sorts<uchar_>(down);
  expect_sorts<bool>(down);
}

TEST(SortTypes, Shorts) {
  expect_sorts<us::short_>(down);
  expect_sorts<ushort_>(up);
  expect_sorts<level>(up);
}

TEST(SortTypes, IntsAndLongs) {
  expect_sorts<int>(up);
  expect_sorts<uint_>(down);
  expect_sorts<us::long_>(up);
  expect_sorts<ulong_>(down);
}

TEST(SortTypes, HalvesAndFloats) {
  expect_sorts<us::half>(up);
  expect_sorts<us::half>(down);
  expect_sorts<float>(down);
}

TEST(SortTypes, Doubles) {
  SKIP_WITHOUT_DOUBLE();
  expect_sorts<double>(up);
  expect_sorts<double>(down);
}

TEST(SortTypes, SmallValues) {
  for (const std::size_t n : sizes) {
    ASSERT_TRUE(sorts_by_key(keys_of<us::char_>(uniform_shape, n), random_values<uchar_>(n), down))
        << n;
  }
}

std::vector<bulky> bulky_values(const std::vector<int>& keys) {
  return mapped<bulky>(positions(keys.size()), [&](uint_ i) {
    bulky made{keys[i], {}};
    std::iota(std::begin(made.words), std::end(made.words), 16 * i);
    return made;
  });
}

TEST(SortTypes, LargeValues) {
  for (const std::size_t n : {0, 1, 2, 200, 70'001}) {
    const auto keys = keys_of<int>(few_values_shape, n);
    ASSERT_TRUE(sorts_by_key(keys, bulky_values(keys))) << n;
  }
}

TEST(SortTypes, LargeStructsByAMember) {
  const us::field<int> key("key");
  for (const std::size_t n : {0, 1, 2, 200, 70'001}) {
    const auto keys = keys_of<int>(few_values_shape, n);
    const auto values = bulky_values(keys);
    const guarded<bulky> x(values, n, 1);
    us::sort(x, key(_1) > key(_2));
    ASSERT_TRUE(is_in_order(x.values(), values, stable_order(keys, down))) << n;
  }
}

TEST(SortTypes, StructsByAMember) {
  const us::field<ushort_> last("last");
  for (const std::size_t n : sizes) {
    const auto values = random_values<tight>(n);
    const auto order = stable_order(mapped<ushort_>(values, [](tight x) { return x.last; }), down);
    const guarded<tight> projected(values, n, 1), compared(values, n, 2);
    us::sort(projected, down, last);
    ASSERT_TRUE(is_in_order(projected.values(), values, order)) << n;
    us::sort(compared, last(_2) < last(_1));
    ASSERT_TRUE(is_in_order(compared.values(), values, order)) << n;
  }
}

TEST(SortTypes, ByAComputedKey) {
  for (const std::size_t n : sizes) {
    const auto values = keys_of<int>(uniform_shape, n);
    for (const int divisor : {3, 100'003}) {
      const guarded<int> x(values, n, 1);
      us::sort(x, _1 % divisor < _2 % divisor);
      const auto keys = mapped<int>(values, [=](int value) { return value % divisor; });
      ASSERT_TRUE(is_in_order(x.values(), values, stable_order(keys))) << n << ", " << divisor;
    }
  }
}

/// The order by `major`, and among equals by `minor`.
template <class Major, class Minor, class Compare>
std::vector<uint_> order_by_both(const std::vector<Major>& major, const std::vector<Minor>& minor,
                                 Compare compare) {
  const auto by_minor = stable_order(minor, compare);
  return permuted(by_minor, stable_order(permuted(major, by_minor), compare));
}

TEST(SortTypes, PairsAsKeys) {
  using pair = std::pair<int, uchar_>;
  for (const std::size_t n : sizes) {
    const auto keys = random_values<pair>(n);
    us::vector<pair> x(keys);
    us::sort(x, down);
    const auto order =
        order_by_both(mapped<int>(keys, [](pair key) { return key.first; }),
                      mapped<uchar_>(keys, [](pair key) { return key.second; }), down);
    ASSERT_TRUE(is_in_order(us::to_host(x), keys, order)) << n;
  }
}

TEST(SortTypes, ZippedKeys) {
  for (const std::size_t n : sizes) {
    const auto major = awkward_floats(n);
    const auto minor = random_values<int>(n, 2);
    const guarded<float> x(major, n, 1);
    const guarded<int> y(minor, n, 2);
    const auto both = us::make_zip_iterator(x.begin(), y.begin());
    us::sort(both, both + n);
    const auto order = order_by_both(major, minor, up);
    ASSERT_TRUE(is_in_order(x.values(), major, order)) << n;
    ASSERT_TRUE(is_in_order(y.values(), minor, order)) << n;
  }
}

TEST(SortTypes, ReversedKeysWithZippedValues) {
  for (const std::size_t n : sizes) {
    const auto keys = awkward_floats(n);
    const auto bytes = random_values<uchar_>(n);
    const guarded<float> x(reversed(keys), n, 1);
    const guarded<uchar_> y(bytes, n, 2);
    const guarded<uint_> z(positions(n), n, 3);
    us::sort_by_key(us::make_reverse_iterator(x.end()), us::make_reverse_iterator(x.begin()),
                    us::make_zip_iterator(y.begin(), z.begin()), down);
    const auto order = stable_order(keys, down);
    ASSERT_TRUE(is_in_order(reversed(x.values()), keys, order)) << n;
    ASSERT_TRUE(is_in_order(y.values(), bytes, order)) << n;
    ASSERT_TRUE(begins(z.values(), order)) << n;
  }
}

TEST(SortTypes, ColumnsOfOneTable) {
  for (const std::size_t n : sizes) {
    const auto table = random_below<uint_>(3 * n, 100'000);
    const guarded<uint_> x(table, 3 * n, 1);
    const auto keys = us::make_strided_iterator(x.begin(), 3);
    us::sort_by_key(keys, keys + n, us::make_strided_iterator(x.begin() + 1, 3));
    const auto rows =
        stable_order(mapped<uint_>(positions(n), [&](uint_ i) { return table[3 * i]; }));
    const auto order = mapped<uint_>(
        positions(3 * n), [&](uint_ i) { return i % 3 == 2 ? i : 3 * rows[i / 3] + i % 3; });
    ASSERT_TRUE(is_in_order(x.values(), table, order)) << n;
  }
}

TEST(SortTypes, PositionsOfComputedKeys) {
  const auto key_of = [](auto i) { return i * i % 251; };
  const auto keys = us::make_transform_iterator(us::counting_iterator<uint_>(0), key_of);
  for (const std::size_t n : {0, 1, 2, 255, 40'009}) {
    const guarded<uint_> out(n, 3);
    ASSERT_TRUE(us::argsort(keys, keys + n, out.begin()) == out.end());
    ASSERT_TRUE(begins(out.values(), stable_order(mapped<uint_>(positions(n), key_of)))) << n;
  }
}

TEST(SortTypes, PositionsInANarrowType) {
  const auto values = random_values<nested>(257);
  const us::vector<nested> x(values);
  const us::field<uchar_> tag("tag");
  const auto stale = stale_values<uchar_>(257);
  us::vector<uchar_> out(stale);
  EXPECT_TRUE(throws<us::invalid_argument>([&] { us::argsort(x, out.begin(), down, tag); },
                                           {"256", "wider"}));
  EXPECT_TRUE(holds(out, stale));

  EXPECT_TRUE(us::argsort(x.begin(), x.end() - 1, out.begin(), down, tag) == out.end() - 1);
  auto expected = converted<uchar_>(
      stable_order(mapped<uchar_>(prefix(values, 256), [](nested v) { return v.tag; }), down));
  expected.push_back(stale.back());
  EXPECT_TRUE(holds(out, expected));
  EXPECT_TRUE(holds(x, values));
}

/// The width of the key that a radix sort gets, or 0 if the items can only be compared.
template <class Item, class Compare, class Projection = us::identity<>>
unsigned key_bits(const Compare& compare, const Projection& projection = {}) {
  return us::detail::with_sort_order<Item>(
      compare, projection, []<class Order>(const Order&) { return Order::key_bits; });
}

TEST(SortOrder, LessAndGreaterInEachSpellingHaveKeys) {
  const auto expect_keys = [](const auto&... spellings) {
    EXPECT_EQ(std::vector{key_bits<float>(spellings)...}, std::vector(sizeof...(spellings), 32U));
  };
  expect_keys(up, std::less<float>{}, std::ranges::less{}, us::less<>{}, us::less<float>{},
              _1<_2, _2> _1, [](auto a, auto b) { return a < b; });
  expect_keys(down, std::greater<float>{}, std::ranges::greater{}, us::greater<>{},
              us::greater<float>{}, _1 > _2, _2 < _1, [](auto a, auto b) { return a > b; });
}

TEST(SortOrder, EachNumberIsAKey) {
  EXPECT_EQ(key_bits<bool>(up), 8U);
  EXPECT_EQ(key_bits<char>(up), 8U);
  EXPECT_EQ(key_bits<level>(up), 16U);
  EXPECT_EQ(key_bits<us::half>(up), 16U);
  EXPECT_EQ(key_bits<long long>(up), 64U);
  EXPECT_EQ(key_bits<double>(up), 64U);
}

TEST(SortOrder, ProjectionsAndComparedFunctionsAreKeys) {
  const us::field<ushort_> last("last");
  UPSWEEP_FUNCTION(float, weight, (padded x), { return x.sum; });
  EXPECT_EQ(key_bits<padded>(down, last), 16U);
  EXPECT_EQ(key_bits<padded>(up, weight), 32U);
  EXPECT_EQ(key_bits<padded>(last(_1) > last(_2)), 16U);
  EXPECT_EQ(key_bits<padded>(weight(_2) < weight(_1)), 32U);
  EXPECT_EQ((key_bits<std::pair<int, double>>(up, us::get<1>())), 64U);
  EXPECT_EQ(key_bits<int>(_1 % 3 < _2 % 3), 32U);
  EXPECT_EQ(key_bits<ulong_>(key_less), 64U);
  EXPECT_EQ(key_bits<ulong_>(std::less<uchar_>{}), 8U);
}

TEST(SortOrder, LookAlikesAreOnlyCompared) {
  EXPECT_EQ(key_bits<int>(_1 % 3 < _2 % 4), 0U);
  EXPECT_EQ(key_bits<int>(_1 % 3 < _2 / 3), 0U);
  EXPECT_EQ(key_bits<int>(_1 % 3 < _1 % 3), 0U);
  EXPECT_EQ(key_bits<int>(_1 - _2 < _2 - _1), 0U);
  EXPECT_EQ(key_bits<int>(_1 < -_2), 0U);
  EXPECT_EQ(key_bits<int>(_1 <= _2), 0U);
  EXPECT_EQ(key_bits<float>(_1 * 0.F < _2 * -0.F), 0U);
  EXPECT_EQ(key_bits<affine>(us::field<uint_>("scale")(_1) < us::field<uint_>("shift")(_2)), 0U);
  EXPECT_EQ((key_bits<std::pair<int, int>>(up)), 0U);
  EXPECT_EQ((key_bits<std::pair<int, int>>(us::get<0>(_1) < us::get<1>(_2))), 0U);

  UPSWEEP_FUNCTION(int, twice, (int x), { return 2 * x; });
  UPSWEEP_FUNCTION(int, thrice, (int x), { return 3 * x; });
  EXPECT_EQ(key_bits<int>(twice(_1) < thrice(_2)), 0U);
  using erased = us::function<int(int)>;
  EXPECT_EQ(key_bits<int>(erased(twice)(_1) < erased(thrice)(_2)), 0U);
}

TEST(SortOrder, LookUpsAreKeysOnlyInOneTable) {
  const auto in = [](const us::vector<int>& table, auto index) {
    UPSWEEP_CLOSURE(int, look, (int i), (table), { return table[i]; });
    return look(index);
  };
  const us::vector<int> a(4), b(4);
  EXPECT_EQ(key_bits<int>(in(a, _1) < in(a, _2)), 32U);
  EXPECT_EQ(key_bits<int>(in(a, _1) < in(b, _2)), 0U);
}

}  // namespace
