#include <thread>

#include "support/checks.hpp"

namespace {

void on_eight_threads(const std::function<void(unsigned)>& work) {
  std::vector<std::jthread> threads;
  threads.reserve(8);
  for (unsigned number = 1; number <= 8; ++number) threads.emplace_back(work, number);
}

void expect_right_results(const us::command_queue& queue, unsigned seed) {
  const auto values = random_values<uint_>(several_tiles(4) / 2 + seed, seed);
  const auto totals =
      running_totals<uint_>(mapped<uint_>(values, [&](uint_ v) { return v * seed; }));
  for (int round = 0; round < 10; ++round) {
    us::vector<uint_> x(values, queue);
    us::transform(x, x.begin(), _1 * seed);
    ASSERT_EQ(us::reduce(x), totals.back());
    us::inclusive_scan(x, x.begin());
    ASSERT_TRUE(holds(x, totals));
  }
}

TEST(Threads, OnOneQueue) {
  const us::command_queue queue = new_queue();
  on_eight_threads([&](unsigned seed) { expect_right_results(queue, seed); });
}

TEST(Threads, OnTheirOwnQueues) {
  on_eight_threads([](unsigned seed) { expect_right_results(new_queue(), seed); });
}

TEST(Threads, ShareAnInputAndWriteTheirOwnParts) {
  const us::vector<uint_> input(1000, 1U);
  us::vector<uint_> sums(9);
  on_eight_threads([&](unsigned number) {
    const us::command_queue queue = new_queue();
    for (int round = 0; round < 20; ++round)
      us::reduce(input.begin() + number, input.end(), sums.begin() + number, queue);
  });
  EXPECT_TRUE(holds(sums, {0, 999, 998, 997, 996, 995, 994, 993, 992}));
}

TEST(Threads, BuildANewKernelOnce) {
  const us::context context(us::system::default_device());
  const auto cost = cost_of([&] {
    on_eight_threads([&](unsigned number) {
      us::vector<uint_> x(5, context);
      x[0] = number;
      EXPECT_EQ(us::reduce(x), number);
    });
  });
  EXPECT_EQ(cost.source_builds, 1U);
}

TEST(Threads, WhileAnotherRetunesTheQueue) {
  const us::command_queue queue = new_queue();
  on_eight_threads([&](unsigned seed) {
    if (seed % 4 != 0) return expect_right_results(queue, seed);
    for (int round = 0; round < 50; ++round) {
      us::set_tuning(queue, us::get_tuning(queue));
      std::this_thread::yield();
    }
  });
}

}  // namespace
