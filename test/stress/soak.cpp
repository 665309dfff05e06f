// The kernels whose groups wait for each other, from several queues at once and for a long time.
#include <fstream>
#include <iostream>
#include <thread>

#include "stress/closed_forms.hpp"

namespace {

/// Each round has other values, so that a total left by an earlier call is a wrong one.
void one_round(const us::command_queue& queue, uint_ step, std::size_t size) {
  const auto word = [](auto i) { return us::cast<uint_>(i); };
  us::vector<uint_> x(size, step, queue), out(size, queue);
  ASSERT_EQ(us::reduce(x), static_cast<uint_>(size * step));
  us::exclusive_scan(x, out.begin(), 0U);
  ASSERT_TRUE(follows(out.begin(), size, word(_1) * step));

  const uint_ length = 1 + step % 9000;
  us::segmented_exclusive_scan(x, by_formula(_1 % length == 0U), out.begin(), 0U);
  ASSERT_TRUE(follows(out.begin(), size, word(_1 % length) * step));
  const auto keys = by_formula(_1 / length);
  const auto totals =
      us::reduce_by_key(keys, keys + size, x.begin(), us::discard_iterator(), out.begin());
  ASSERT_EQ(totals.second - out.begin(), (size + length - 1) / length);
  ASSERT_EQ(us::count(out.begin(), totals.second, length * step), size / length);

  const uint_ columns = 1 + step % 7;
  const us::nd::dims shape{static_cast<std::int64_t>(size / columns), columns};
  us::nd::inclusive_scan(us::nd::view(x, shape), 0, us::nd::view(out, shape));
  ASSERT_TRUE(follows(out.begin(), size / columns * columns, word(_1 / columns + 1U) * step));

  us::iota(x, 0U);
  const std::size_t kept = us::copy_if(x, out.begin(), _1 % columns == 0U) - out.begin();
  ASSERT_EQ(kept, (size + columns - 1) / columns);
  ASSERT_TRUE(follows(out.begin(), kept, word(_1) * columns));

  const us::vector<uint_> multiples(out.begin(), out.begin() + kept, queue);
  ASSERT_EQ(us::set_union(x, multiples.begin(), multiples.end(), out.begin()), out.end());
  ASSERT_TRUE(follows(out.begin(), size, word(_1)));

  us::transform(x, out.begin(), _1 * step);
  us::sort_by_key(out, x.begin());
  ASSERT_TRUE(us::is_sorted(out));
  ASSERT_TRUE(us::equal(out, us::make_transform_iterator(x.begin(), _1 * step)));
  us::sort(x);
  ASSERT_TRUE(follows(x.begin(), size, word(_1)));
}

/// Returns how often the epoch wrapped.
int soak(const us::command_queue& queue, unsigned seed, int rounds) {
  us::detail::board& board = us::detail::workspace::of(queue.state())->scratch;
  std::mt19937 random(seed);
  int wraps = 0;
  for (int round = 0; round < rounds && !testing::Test::HasFailure(); ++round) {
    // Reaching the last epoch by calls alone takes hours. Each kernel gets its turn to meet it.
    if (round % 8 == 7) {
      const cl_uint late = us::detail::board::last_epoch - random() % 60;
      board.skip_to(std::max(board.epoch(), late));
    }
    const cl_uint before = board.epoch();
    one_round(queue, random() | 1, 8 + random() % (4'000'000 >> random() % 8));
    wraps += before > us::detail::board::last_epoch / 2 && board.epoch() < before;
  }
  return wraps;
}

std::size_t resident_bytes() {
  std::size_t all = 0, resident = 0;
  std::ifstream("/proc/self/statm") >> all >> resident;
  return resident * getpagesize();
}

TEST(Soak, SeveralQueuesPastTheLastEpoch) {
  const bool is_gpu = (us::system::default_device().type() & us::device::gpu) != 0;
  const int rounds = is_gpu ? 400 : 20;
  std::vector<us::command_queue> queues(6);
  for (auto& queue : queues) queue = new_queue();
  queues.back() = new_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);

  std::atomic<int> wraps = 0;
  std::vector<std::size_t> resident;
  for (unsigned phase = 0; phase < 6 && !HasFailure(); ++phase) {
    std::vector<std::thread> threads(queues.size());
    for (unsigned i = 0; i < queues.size(); ++i) {
      threads[i] = std::thread([&, i] { wraps += soak(queues[i], phase * 100 + i, rounds); });
    }
    for (std::thread& thread : threads) thread.join();
    us::trim_pool();
    resident.push_back(resident_bytes());
    std::cout << us::statistics().kernel_launches << " launches, " << wraps << " wraps, "
              << (resident.back() >> 20) << " MiB resident" << std::endl;
  }
  ASSERT_GE(wraps, rounds);
  // The first phases build the kernels.
  EXPECT_LT(resident.back(), resident[1] + (32 << 20));
}

}  // namespace
