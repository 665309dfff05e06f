// Which blocks the pool hands out again, and how much it keeps.
#include <thread>

#include "support/queues.hpp"

namespace {

class MemoryPool : public testing::Test {
 protected:
  MemoryPool() { us::trim_pool(); }
  ~MemoryPool() override { us::set_pool_limit(); }

  /// The block under a vector, found without exposing it.
  static cl_mem block_of(const us::vector<uint_>& x) { return x.get_buffer().state().object; }
  static std::uint64_t kept_bytes() { return us::pool_statistics().bytes; }

  static constexpr std::size_t n = 1000;
  const us::command_queue queue = new_queue();
};

TEST_F(MemoryPool, AReusedBlockIsLikeNew) {
  const cl_mem first = block_of(us::vector<uint_>(n, 7, queue));
  EXPECT_EQ(kept_bytes(), 4 * n);
  const us::pool_counts before = us::pool_statistics();
  us::vector<uint_> x(900, queue);
  EXPECT_EQ(block_of(x), first);
  EXPECT_EQ(us::pool_statistics().hits, before.hits + 1);
  EXPECT_EQ(us::pool_statistics().misses, before.misses);
  EXPECT_EQ(us::pool_statistics().blocks, 0U);
  EXPECT_TRUE(holds(x, std::vector<uint_>(900)));
  EXPECT_EQ(x.capacity(), 900U);
  EXPECT_EQ(x.get_buffer().size(), 3600U);
  EXPECT_THROW(us::reduce(x.begin(), x.end() + 1), us::invalid_argument);
  x = us::vector<uint_>();
  EXPECT_EQ(kept_bytes(), 4 * n);
}

TEST_F(MemoryPool, TakesTheBestFitAndWastesLittle) {
  { const us::vector<uint_> a(1100, queue), b(n, queue), c(1200, queue), d(4, queue); }
  const auto block_bytes = [&](std::size_t count) {
    return us::vector<uint_>(count, queue).get_buffer().get_info<CL_MEM_SIZE>() / 4;
  };
  EXPECT_EQ(block_bytes(990), n);
  EXPECT_EQ(block_bytes(1001), 1100U);
  EXPECT_EQ(block_bytes(700), 700U);
  EXPECT_EQ(block_bytes(3), 3U);
}

TEST_F(MemoryPool, AlgorithmsLeaveABlockFitForReuse) {
  const auto values = random_values<uint_>(n);
  const auto round = [&] {
    us::vector<uint_> x(values, queue);
    us::copy(x.begin(), x.end() - 1, x.begin() + 1);
    us::inclusive_scan(x, x.begin());
    x.erase(x.begin());
    EXPECT_EQ(us::to_host(x).front(), 2 * values[0]);
  };
  round();
  const std::uint64_t misses = us::pool_statistics().misses;
  round();
  EXPECT_EQ(us::pool_statistics().misses, misses);
}

TEST_F(MemoryPool, NeverReusesWhatTheUserCanStillReach) {
  const auto sevens = [&] { return us::vector<uint_>(n, 7, queue); };
  const us::buffer held[] = {
      sevens().begin().get_buffer(), us::buffer(sevens().get_buffer().get()),
      sevens().get_buffer().create_subbuffer(us::buffer::read_write, 0, 4 * n)};
  EXPECT_EQ(kept_bytes(), 0U);
  const us::vector<uint_> zeros[] = {us::vector<uint_>(n, queue), us::vector<uint_>(n, queue)};
  for (const us::buffer& memory : held) {
    const auto first = us::make_buffer_iterator<uint_>(memory);
    EXPECT_EQ(us::reduce(first, first + n, queue), 7 * n);
  }
}

TEST_F(MemoryPool, LeavesWorkOnARawHandleAlone) {
  const us::command_queue unknown = new_queue();
  uint_ read = 0;
  {
    const blockage held(unknown);
    {
      const us::vector<uint_> x(n, 7, queue);
      queue.finish();
      clEnqueueReadBuffer(unknown, x.get_buffer(), CL_FALSE, 0, 4, &read, 0, nullptr, nullptr);
    }
    const us::vector<uint_> zeros(n, queue);
    queue.finish();
  }
  unknown.finish();
  EXPECT_EQ(read, 7U);
}

TEST_F(MemoryPool, AnotherQueueGetsABlockOnlyOnceItIsIdle) {
  const us::command_queue other = new_queue();
  us::vector<uint_> x(n, 7, other), result(n, queue);
  const cl_mem busy = block_of(x);
  {
    const blockage held(queue);
    us::copy(x, result.begin(), queue);
    x = us::vector<uint_>();
    const us::vector<uint_> zeros(n, other);
    EXPECT_NE(block_of(zeros), busy);
    EXPECT_EQ(zeros[0], 0U);  // would hang if `other` waited for `queue`
  }
  EXPECT_TRUE(holds(result, std::vector<uint_>(n, 7)));
  std::vector<us::vector<uint_>> made;
  EXPECT_TRUE(eventually([&] {
    return (!made.empty() && block_of(made.back()) == busy) ||
           block_of(made.emplace_back(n, other)) == busy;
  }));
}

TEST_F(MemoryPool, ABusyBlockIsOrderedWithItsNextUser) {
  for (const cl_command_queue_properties kind : queue_kinds()) {
    const us::command_queue home = new_queue(kind), other = new_queue(kind);
    us::vector<uint_> x(n, 7, home), result(n, home), next(home);
    const std::vector<uint_> nines(n, 9);
    const us::vector<uint_> source(nines, other);
    const cl_mem busy = block_of(x);
    {
      const blockage held(home);
      us::copy(x, result.begin());
      x = us::vector<uint_>();
      next.assign(source.begin(), source.end(), other);
      EXPECT_EQ(block_of(next), busy);
      other.flush();
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    EXPECT_TRUE(holds(result, std::vector<uint_>(n, 7)));
    EXPECT_TRUE(holds(next, nines));
  }
}

TEST_F(MemoryPool, KeepsTheNewestWithinItsLimits) {
  const auto drop = [&](std::size_t bytes) { return us::vector<uchar_>(bytes, queue).size(); };
  us::set_pool_limit(1000);
  for (const std::size_t bytes : {300, 400, 500, 1001}) drop(bytes);
  EXPECT_EQ(kept_bytes(), 900U);
  us::trim_pool(600);
  EXPECT_EQ(kept_bytes(), 500U);
  us::set_pool_limit(0);
  drop(1);
  EXPECT_EQ(kept_bytes(), 0U);
  us::set_pool_limit();
  for (std::size_t bytes = 1; bytes < 300; ++bytes) drop(bytes);
  EXPECT_EQ(us::pool_statistics().blocks, 256U);
}

TEST_F(MemoryPool, BlocksStayInTheirContextAndGoWithIt) {
  const us::context context(queue.get_device());
  const cl_mem here = block_of(us::vector<uint_>(n, queue));
  queue.finish();
  us::vector<uint_> outliving(n, context);
  EXPECT_NE(block_of(us::vector<uint_>(n, context)), here);
  EXPECT_EQ(kept_bytes(), 8 * n);
  us::release(context);
  outliving = us::vector<uint_>();
  EXPECT_EQ(kept_bytes(), 4 * n);
}

TEST_F(MemoryPool, BlocksGoWithAnAbandonedQueue) {
  for (std::size_t count = 1; count <= 100; ++count) {
    EXPECT_EQ(us::vector<uint_>(count, new_queue()).back(), 0U);
  }
  EXPECT_LE(us::pool_statistics().blocks, 34U);
}

TEST_F(MemoryPool, ThreadsNeverShareABlock) {
  us::set_pool_limit(6 * 4 * n);
  std::vector<std::jthread> threads;
  for (uint_ number = 1; number <= 4; ++number) {
    threads.emplace_back([&, number] {
      const us::command_queue queues[] = {queue, new_queue()};
      for (std::size_t round = 0; round < 100; ++round) {
        const us::vector<uint_> x(n - round, number, queues[round % 2]);
        const us::vector<uint_> copied(x, queues[round / 2 % 2]);
        if (round % 30 == 0) us::trim_pool();
        ASSERT_TRUE(holds(copied, std::vector<uint_>(n - round, number)));
      }
    });
  }
}

}  // namespace
