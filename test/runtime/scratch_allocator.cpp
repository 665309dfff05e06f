// Scratch memory from a host library.
#include <numeric>

#include "support/full_memory.hpp"
#include "support/queues.hpp"

namespace {

/// Lends consecutive parts of one buffer, which it fills with rubbish each time.
class arena_allocator : public us::scratch_allocator {
 public:
  explicit arena_allocator(const us::context& owner) : arena_(owner, 32 << 20) {}

  cl_mem allocate(std::size_t bytes, cl_command_queue queue) override {
    const std::size_t origin = std::exchange(used_, used_ + (bytes / 4096 + 1) * 4096);
    const us::buffer& part =
        lent.emplace_back(arena_.create_subbuffer(us::buffer::read_write, origin, bytes));
    const cl_uchar rubbish = 0x03;
    us::command_queue(queue).enqueue_fill_buffer(part, &rubbish, 1, 0, bytes);
    ++loans;
    return part;
  }

  void deallocate(cl_mem memory, std::size_t bytes, cl_command_queue /*queue*/) noexcept override {
    const auto is_it = [&](const us::buffer& part) {
      return part == memory && part.size() == bytes;
    };
    EXPECT_EQ(std::erase_if(lent, is_it), 1U);
    if (lent.empty()) used_ = 0;
  }

  std::vector<us::buffer> lent;
  int loans = 0;

 private:
  us::buffer arena_;
  std::size_t used_ = 0;
};

/// Gives the same answer to each request.
struct stubborn_allocator : us::scratch_allocator {
  cl_mem allocate(std::size_t /*bytes*/, cl_command_queue /*queue*/) override { return answer(); }
  void deallocate(cl_mem /*memory*/, std::size_t /*bytes*/,
                  cl_command_queue /*queue*/) noexcept override {
    ++returns;
  }

  std::function<cl_mem()> answer;
  int returns = 0;
};

class ScratchAllocator : public testing::Test {
 protected:
  void TearDown() override { us::set_scratch_allocator(context, nullptr); }

  const us::context context = us::system::default_context();
};

TEST_F(ScratchAllocator, SuppliesAllDeviceScratchAndGetsItBack) {
  const auto values = random_values<uint_>(several_tiles(4));
  for (const cl_command_queue_properties kind : queue_kinds()) {
    const auto arena = std::make_shared<arena_allocator>(context);
    us::set_scratch_allocator(context, arena);
    us::vector<uint_> x(values, new_queue(kind));
    std::vector<uint_> expected = values;
    const us::pool_counts before = us::pool_statistics();
    const int buffers = device_buffers_made();
    const auto borrows = [&](const std::function<void()>& call) {
      arena->loans = 0;
      call();
      return arena->loans != 0 && arena->lent.empty();
    };

    EXPECT_TRUE(borrows([&] { us::inclusive_scan(x, x.begin()); }));
    expected = running_totals<uint_>(expected);
    EXPECT_TRUE(borrows([&] { us::sort(x); }));
    std::ranges::sort(expected);
    EXPECT_TRUE(borrows([&] { us::copy(x.begin(), x.end() - 1, x.begin() + 1); }));
    std::shift_right(expected.begin(), expected.end(), 1);
    const uint_ total = std::accumulate(expected.begin(), expected.end(), 0U);
    EXPECT_TRUE(borrows([&] { EXPECT_EQ(us::reduce(x), total); }));
    EXPECT_TRUE(borrows([&] { EXPECT_EQ(us::accumulate(x, total, _1 - _2), 0U); }));
    std::ranges::reverse(expected);
    EXPECT_TRUE(borrows([&] { EXPECT_TRUE(begins(us::to_host(x.rbegin(), x.rend()), expected)); }));

    EXPECT_EQ(device_buffers_made(), buffers);
    EXPECT_EQ(us::pool_statistics().hits, before.hits);
    us::set_scratch_allocator(context, nullptr);
    EXPECT_FALSE(borrows([&] { EXPECT_EQ(us::reduce(x), total); }));
  }
}

TEST_F(ScratchAllocator, ABadAnswerLeavesTheRangeAlone) {
  us::vector<uint_> x{3, 1, 2};
  const auto allocator = std::make_shared<stubborn_allocator>();
  us::set_scratch_allocator(context, allocator);
  const auto scan = [&] { us::inclusive_scan(x, x.begin()); };
  allocator->answer = [] { return nullptr; };
  EXPECT_TRUE(throws<us::out_of_memory>(scan, {"scratch_allocator", "bytes"}));
  allocator->answer = []() -> cl_mem { throw std::bad_alloc(); };
  EXPECT_THROW(scan(), std::bad_alloc);
  EXPECT_EQ(allocator->returns, 0);

  const std::pair<us::buffer, std::string> unfit[] = {
      {us::buffer(context, 4), "has 4 bytes"},
      {us::buffer(context, 4096, us::buffer::read_only), "read-write"},
      {us::buffer(context, 4096, us::buffer::host_no_access), "host's access"},
      {us::buffer(us::context(context.get_device()), 4096), "another context"}};
  for (const auto& each : unfit) {
    allocator->answer = [&] { return each.first.get(); };
    EXPECT_TRUE(throws<us::invalid_argument>(scan, {each.second}));
    EXPECT_EQ(each.first.reference_count(), 1U);
  }
  EXPECT_EQ(allocator->returns, 4);
  EXPECT_TRUE(holds(x, {3, 1, 2}));
  EXPECT_THROW(us::set_scratch_allocator(us::context(), allocator), us::invalid_argument);
}

TEST_F(ScratchAllocator, ServesOneContextUntilItsRelease) {
  const us::context other(context.get_device());
  const auto allocator = std::make_shared<stubborn_allocator>();  // throws if it is asked
  us::set_scratch_allocator(other, allocator);
  EXPECT_EQ(us::reduce(us::vector<uint_>{1, 2}), 3U);
  us::release(other);
  EXPECT_EQ(allocator.use_count(), 1);
}

}  // namespace
