// Large copies between the host and the device, pinned memory, and views that need no copy.
#include <iostream>
#include <numeric>
#include <thread>

#include "support/checks.hpp"
#include "support/process.hpp"
#include "support/queues.hpp"

namespace {

using bytes = std::vector<uchar_>;

/// Past the size from which a queue stages its copies, and no multiple of anything.
constexpr std::size_t large = (65 << 20) + 13;

/// No two chunks of it are alike.
bytes pattern(std::size_t count, unsigned seed) {
  std::vector<ulong_> words(count / 8 + 1);
  for (std::size_t i = 0; i < words.size(); ++i) words[i] = (i + seed) * 0x9e3779b97f4a7c15;
  const auto* first = reinterpret_cast<const uchar_*>(words.data());
  return {first, first + count};
}

TEST(Transfers, LargeCopiesAtOddPlaces) {
  const bytes values = pattern(large + 3, 1);
  for (const cl_command_queue_properties properties : queue_kinds()) {
    const us::command_queue queue = new_queue(properties);
    for (const std::size_t count : {large, std::size_t{8} << 20, std::size_t{9'000'001}}) {
      const guarded<uchar_> x(count, 5);
      us::fill(x, 1, queue);  // the copy must come after this
      us::copy_n(values.begin() + 3, count, x.begin(), queue);
      us::for_each(x, _1 ^= 255, queue);
      bytes back(count + 2, 7);
      us::copy(x, back.begin() + 1, queue);
      EXPECT_TRUE(back.front() == 7 && back.back() == 7);
      EXPECT_TRUE(std::equal(back.begin() + 1, back.end() - 1, values.begin() + 3,
                             [](uchar_ a, uchar_ b) { return (a ^ b) == 255; }))
          << count;
      EXPECT_TRUE(bytes(back.begin() + 1, back.end() - 1) == x.values());
    }
  }
}

TEST(Transfers, LargeCopiesDoNotBlockAndKeepTheirOrder) {
  const bytes values = pattern(large, 2);
  auto kinds = queue_kinds();
  kinds.push_back(CL_QUEUE_PROFILING_ENABLE);
  for (const cl_command_queue_properties properties : kinds) {
    const us::command_queue queue = new_queue(properties);
    us::vector<uchar_> x(large, queue);
    us::vector<uchar_> y(large);
    us::copy(x, y.begin());
    bytes back(large);
    const us::user_event gate(queue.get_context());
    const auto up = us::copy_async(values, x.begin(), queue, gate);
    const std::vector<int, us::pinned_allocator<int>> made_meanwhile(
        1, us::pinned_allocator<int>(queue));
    us::copy(x, y.begin());
    const auto down = us::copy_async(y, back.begin());
    EXPECT_GT(down.get_event().status(), us::event::complete);
    gate.set_status(us::event::complete);
    down.wait();
    EXPECT_TRUE(back == values);
    if (properties == CL_QUEUE_PROFILING_ENABLE) {
      up.wait();
      EXPECT_GT(up.get_event().duration<std::chrono::nanoseconds>().count(), 0);
    }
  }
}

TEST(Transfers, LargeCopiesOnTheDevice) {
  const bytes values = pattern(large / 4, 4);
  us::vector<uchar_> x(values);
  x.insert(x.begin() + 3, 7);
  us::vector<uchar_> y = x;
  us::slice(y, 3, y.size() - 1) = us::slice(y, 4, y.size());
  y.pop_back();
  EXPECT_TRUE(us::to_host(y) == values);
}

TEST(Transfers, FromSeveralThreadsOnOneQueue) {
  std::vector<std::jthread> threads;
  for (unsigned seed = 0; seed < 3; ++seed) {
    threads.emplace_back([seed] {  // NOLINT(performance-inefficient-vector-operation)
      const bytes values = pattern(large / 2, seed);
      EXPECT_TRUE(us::to_host(us::vector<uchar_>(values)) == values);
    });
  }
}

const child_program with_a_copy_in_flight("copy-in-flight", [] {
  static const bytes values = pattern(large, 3);
  static std::vector<int, us::pinned_allocator<int>> pinned(100);
  us::vector<uchar_> x(large);
  for (int i = 0; i < 3; ++i) us::copy_async(values, x.begin());
  std::cout << "started";
});

TEST(Transfers, MayBeInFlightAtExit) {
  for (int run = 0; run < 2; ++run)
    EXPECT_EQ(child_process(with_a_copy_in_flight).output(), "started");
}

TEST(Transfers, FromAndToPinnedMemory) {
  using pinned = std::vector<int, us::pinned_allocator<int>>;
  pinned values(large / sizeof(int));
  std::iota(values.begin(), values.end(), 0);
  const us::vector<int> x(values);
  pinned back(values.size(), us::pinned_allocator<int>(second_queue()));
  us::copy_async(x, back.begin()).wait();
  EXPECT_TRUE(back == values);

  back.resize(3);
  back.shrink_to_fit();
  values = std::move(back);
  EXPECT_EQ(values, (pinned{0, 1, 2}));
  EXPECT_TRUE(throws<us::out_of_memory>([&] { values.reserve(std::size_t{1} << 50); }));
  EXPECT_EQ(values.size(), 3U);
}

TEST(Transfers, AViewOfSharedMemoryIsNoCopy) {
  if (!us::system::default_device().get_info<bool>(CL_DEVICE_HOST_UNIFIED_MEMORY)) {
    GTEST_SKIP() << "the device has memory of its own";
  }
  std::vector<int> values(100'000);
  for (const std::size_t offset : {0, 1, 7}) {
    us::mapped_view view(values.data() + offset, values.size() - offset);
    us::fill(view, offset + 1);
    us::system::finish();
    // Nothing has been mapped, so only a kernel that works in place can have put it there.
    EXPECT_EQ(values.back(), static_cast<int>(offset) + 1);
  }
}

}  // namespace
