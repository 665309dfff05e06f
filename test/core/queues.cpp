// Which queue a call runs on, and how work on several is ordered.
#include "support/queues.hpp"

namespace {

/// Steps that each depend on the last, with each on the queue that `next_queue` gives.
void expect_runs_in_order(const std::function<us::command_queue()>& next_queue) {
  auto expected = random_values<uint_>(several_tiles(4));
  us::vector<uint_> x(expected, next_queue());
  us::vector<uint_> y(x.size(), next_queue());
  for (int step = 0; step < 10; ++step) {
    us::inclusive_scan(x, y.begin(), next_queue());
    us::transform(y, x.begin(), _1 * 3U, next_queue());
    us::reduce(x, x.begin(), next_queue());
    x.erase(x.begin() + 1);
    y.pop_back();

    expected = mapped<uint_>(running_totals<uint_>(expected), [](uint_ v) { return v * 3; });
    expected[0] = running_totals<uint_>(expected).back();
    expected.erase(expected.begin() + 1);
  }
  EXPECT_EQ(us::reduce(x, next_queue()), running_totals<uint_>(expected).back());
  EXPECT_TRUE(holds(x, expected));
}

TEST(Queues, AContainerIsOrderedAcrossQueues) {
  const us::command_queue queues[] = {new_queue(), new_queue()};
  std::size_t turn = 0;
  expect_runs_in_order([&] { return queues[turn++ % 2]; });
}

TEST(Queues, WorkOutlivesADroppedQueue) {
  expect_runs_in_order([] { return new_queue(); });
}

TEST(Queues, OutOfOrder) {
  if (queue_kinds().back() != out_of_order) GTEST_SKIP() << "the device has only in-order queues";
  const us::command_queue queues[] = {new_queue(out_of_order), new_queue(out_of_order)};
  expect_runs_in_order([&] { return queues[0]; });
  std::size_t turn = 0;
  expect_runs_in_order([&] { return queues[turn++ % 2]; });
}

TEST(Queues, CallsWithoutAHostResultOnlyEnqueue) {
  const us::command_queue queue = new_queue();
  us::vector<uint_> x({1, 2, 3}, queue);
  us::vector<uint_> y(3, second_queue());
  const auto work = [&] {
    us::inclusive_scan(x, x.begin());
    us::reduce(x, x.begin());
    us::transform(x, y.begin(), _1 * 3U, second_queue());
  };
  work();
  second_queue().finish();
  {
    const blockage held(queue);
    work();
  }
  EXPECT_TRUE(holds(y, {126, 39, 57}));
}

TEST(Queues, EventsGoAroundAnyCalls) {
  for (const cl_command_queue_properties kind : queue_kinds()) {
    const us::command_queue queue = new_queue(kind), other = new_queue(kind);
    us::vector<uint_> x({1, 2, 3}, queue);
    us::inclusive_scan(x, x.begin());
    queue.finish();
    // Only events order this wrapper with `x`.
    const us::buffer same(x.get_buffer().get());
    const us::user_event gate(queue.get_context());
    const uint_ ten = 10;
    const us::event written = other.enqueue_write_buffer_async(same, 0, 4, &ten, gate);
    other.flush();

    const auto scanned = us::enqueue_after(written, queue, [&] {
      us::inclusive_scan(x, x.begin());
      return us::inclusive_scan(x, x.begin());
    });
    uint_ last = 0;
    const us::event read = other.enqueue_read_buffer_async(same, 8, 4, &last, scanned.get_event());
    other.flush();
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    EXPECT_GT(scanned.get_event().status(), us::event::complete);
    gate.set_status(us::event::complete);
    read.wait();
    EXPECT_EQ(last, 42U);
    EXPECT_TRUE(scanned.get() == x.end());
    EXPECT_EQ(us::enqueue_after({}, queue, [&] { return us::reduce(x); }).get(), 75U);
    us::enqueue_after({}, queue, [] {}).wait();
  }
}

TEST(Queues, ACallRunsOnItsContainersQueue) {
  const us::command_queue queue = new_queue();
  const us::vector<uint_> x({1, 2, 3}, queue);
  const blockage held(us::system::default_queue());
  EXPECT_EQ(us::reduce(x), 6U);
}

}  // namespace
