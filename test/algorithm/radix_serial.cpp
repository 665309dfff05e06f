// The CPU policy's radix sort takes different paths for different keys. Short leaves bring them all
// within reach of short inputs.
#include <map>
#include <numeric>

#include "support/checks.hpp"

namespace {

ulong_ scrambled(ulong_ x) { return (x + 1) * 0x9e3779b97f4a7c15; }

/// Each makes key `i` of `n` from random bits. A narrower key takes the low ones.
const std::map<std::string, ulong_ (*)(ulong_ bits, ulong_ i, ulong_ n)> shapes = {
    {"uniform", [](ulong_ bits, ulong_, ulong_) { return bits; }},
    {"equal", [](ulong_, ulong_, ulong_) -> ulong_ { return 7; }},
    {"sorted", [](ulong_, ulong_ i, ulong_) { return i; }},
    {"reversed", [](ulong_, ulong_ i, ulong_ n) { return n - i; }},
    {"reversed with ties", [](ulong_, ulong_ i, ulong_ n) { return (n - i) / 2; }},
    {"sorted halves", [](ulong_, ulong_ i, ulong_ n) { return i % (n / 2); }},
    {"around zero", [](ulong_ bits, ulong_, ulong_) { return (bits % 7 - 3) * 16 + 5; }},
    {"few values", [](ulong_ bits, ulong_, ulong_) { return scrambled(bits % 40); }},
    {"few values at first",
     [](ulong_ bits, ulong_ i, ulong_ n) { return scrambled(i < n / 2 ? bits % 3 : bits); }},
    {"gaps", [](ulong_ bits, ulong_, ulong_) { return bits & 0xe0000003'c000003f; }},
    {"clusters", [](ulong_ bits, ulong_, ulong_) { return scrambled(bits % 3) + (bits >> 52); }},
    {"Zipf", [](ulong_ bits, ulong_, ulong_) { return (bits >> 33) >> bits % 31; }},
    // Every digit sets only a few keys apart from the rest.
    {"every round",
     [](ulong_ bits, ulong_ i, ulong_) { return i % 16 ? bits >> 62 : bits >> bits % 64; }},
    {"every round, from above",
     [](ulong_ bits, ulong_ i, ulong_) { return ~(i % 16 ? bits >> 62 : bits >> bits % 64); }},
};

template <class T>
std::vector<T> keys_of(const auto& shape, std::size_t n) {
  std::mt19937_64 random(n);
  std::vector<T> keys(n);
  for (std::size_t i = 0; i < n; ++i) keys[i] = static_cast<T>(shape(random(), i, n));
  return keys;
}

class SerialRadix : public testing::Test {
 protected:
  void SetUp() override {
    if (!usual_.serial) GTEST_SKIP() << "the policy is not the CPU's";
  }
  void TearDown() override { us::set_tuning(us::system::default_queue(), usual_); }

  void use_leaves_of(std::size_t bytes) const {
    us::tuning tuned = usual_;
    tuned.radix_sort = {.group_size = 1, .item_bytes = bytes, .groups_per_unit = 2};
    us::set_tuning(us::system::default_queue(), tuned);
  }

  template <class T, class Compare = std::less<>>
  static void expect_sorts(std::initializer_list<std::size_t> sizes, Compare compare = {}) {
    for (const auto& [name, shape] : shapes) {
      for (const std::size_t n : sizes) {
        std::vector<T> keys = keys_of<T>(shape, n);
        const guarded<T> range(keys, n, n % 5);
        us::sort(range.begin(), range.end(), compare);
        std::sort(keys.begin(), keys.end(), compare);
        ASSERT_TRUE(begins(range.values(), keys)) << name << ", " << n;
      }
    }
  }

  const std::size_t count = on_simulator() ? 601 : 50'003;

 private:
  const us::tuning usual_ = us::get_tuning(us::system::default_queue());
};

TEST_F(SerialRadix, NarrowDigits) {
  use_leaves_of(512);
  expect_sorts<us::int_>({33, 256, 257, count}, std::greater<>{});
}

TEST_F(SerialRadix, WideDigits) {
  const std::size_t leaf = on_simulator() ? 2 << 10 : 16 << 10;
  use_leaves_of(leaf * sizeof(ulong_));
  expect_sorts<ulong_>({1000, 4 * leaf + 3});
}

TEST_F(SerialRadix, KeepsTiesInOrder) {
  use_leaves_of(on_simulator() ? 1 << 10 : 16 << 10);
  for (const auto& [name, shape] : shapes) {
    const std::vector<uint_> keys = keys_of<uint_>(shape, count);
    std::vector<uint_> order(count);
    std::iota(order.begin(), order.end(), 0);
    const guarded<uint_> range(keys, count, 1), values(order, count, 2);
    us::sort_by_key(range.begin(), range.end(), values.begin());
    std::stable_sort(order.begin(), order.end(),
                     [&](uint_ a, uint_ b) { return keys[a] < keys[b]; });
    ASSERT_TRUE(begins(values.values(), order)) << name;
    ASSERT_TRUE(begins(range.values(), mapped<uint_>(order, [&](uint_ i) { return keys[i]; })))
        << name;
  }
}

TEST_F(SerialRadix, StaysInBoundsIfKeysChange) {
  if (on_simulator()) GTEST_SKIP() << "the simulator would report the race";
  use_leaves_of(4 << 10);
  constexpr std::size_t margin = 1000;
  const std::vector<uint_> before = random_values<uint_>(count + 2 * margin);
  us::vector<uint_> all(before);
  const auto size = static_cast<uint_>(count + 2 * margin);
  UPSWEEP_CLOSURE(uint_, changing, (uint_ x), (all, size), { return all[x % size] >> x % 32; });
  us::sort(all.begin() + margin, all.end() - margin, std::less<>{}, changing);
  const std::vector<uint_> after = us::to_host(all);
  EXPECT_TRUE(std::equal(before.begin(), before.begin() + margin, after.begin()));
  EXPECT_TRUE(std::equal(before.end() - margin, before.end(), after.end() - margin));
}

}  // namespace
