// Which queue a call runs on, and how work on several is ordered.
#include "support/checks.hpp"

namespace {

/// Holds back all later commands of a queue while it lives.
class blockage {
 public:
  explicit blockage(const us::command_queue& queue) : gate_(queue.get_context()) {
    queue.enqueue_barrier(gate_);
  }
  blockage(const blockage&) = delete;
  blockage& operator=(const blockage&) = delete;
  ~blockage() { clSetUserEventStatus(gate_, CL_COMPLETE); }

 private:
  us::user_event gate_;
};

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
  constexpr cl_command_queue_properties wanted = us::command_queue::enable_out_of_order_execution;
  if ((us::system::default_device().get_info<cl_command_queue_properties>(
           CL_DEVICE_QUEUE_PROPERTIES) &
       wanted) == 0) {
    GTEST_SKIP() << "the device has only in-order queues";
  }
  const us::command_queue queues[] = {new_queue(wanted), new_queue(wanted)};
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

TEST(Queues, ACallRunsOnItsContainersQueue) {
  const us::command_queue queue = new_queue();
  const us::vector<uint_> x({1, 2, 3}, queue);
  const blockage held(us::system::default_queue());
  EXPECT_EQ(us::reduce(x), 6U);
}

}  // namespace
