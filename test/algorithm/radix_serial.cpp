// The CPU policy's radix sort takes different paths for different keys. Short leaves bring them all
// within reach of short inputs.
#include "support/sorting.hpp"

namespace {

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
    for (const shape& each : common_shapes) {
      for (const std::size_t n : sizes) {
        ASSERT_TRUE(sorts(keys_of<T>(each, n), compare)) << each.name << ", " << n;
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
  for (const shape& each : common_shapes) {
    ASSERT_TRUE(sorts_by_key(keys_of<uint_>(each, count), positions(count))) << each.name;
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
