#include "ranks.hpp"

namespace {

/// The high half is the key, and the low half the element's first place.
std::vector<ulong_> numbered_keys(std::size_t n, uint_ distinct_keys) {
  return mapped<ulong_>(random_values<uint_>(n), [=, number = 0U](uint_ key) mutable {
    return ulong_{key % distinct_keys} << 32 | number++;
  });
}

void expect_stable_sort(const part& mine, std::vector<ulong_> all) {
  us::vector<ulong_> x = mine.on_device(all);
  mpi::sort(world(), x, std::greater<>{}, us::cast<uint_>(_1 >> 32));
  std::ranges::stable_sort(all, std::greater<>{}, [](ulong_ item) { return item >> 32; });
  EXPECT_TRUE(holds(x, mine.of(all)));
}

TEST(MpiSort, IsStableAndKeepsEachRanksCount) {
  for (const part& mine : spreads()) {
    for (const uint_ distinct_keys : {1U, 3U, ~0U}) {
      expect_stable_sort(mine, numbered_keys(mine.whole, distinct_keys));
    }
  }
}

// Nearly all of the first rank goes to the last, in more than one message.
TEST(MpiSort, SharesThatTakeSeveralMessages) {
  const part mine =
      part_by([](int rank) { return rank == 0 || rank + 1 == world().size() ? 2'200'000 : 10; });
  us::vector<ulong_> x(mine.to - mine.from, world().queue());
  std::vector<ulong_> rising(x.size()), falling(x.size());
  for (std::size_t i = 0; i < x.size(); ++i) {
    rising[i] = (mine.from + i) << 32;
    falling[i] = (mine.whole - 1 - mine.from - i) << 32;
  }
  us::copy(rising, x.begin());
  mpi::sort(world(), x, std::greater<>{}, us::cast<uint_>(_1 >> 32));
  EXPECT_TRUE(holds(x, falling));
}

/// Whether all ranks together hold the elements of `all`.
bool is_whole(const us::vector<ulong_>& x, const std::vector<ulong_>& all) {
  const auto digest = [](const std::vector<ulong_>& items) {
    ulong_ sum = 0;
    for (const ulong_ item : items) sum += (item * item + 1) * 0x9e3779b97f4a7c15 >> 7;
    return sum;
  };
  ulong_ found = digest(us::to_host(x));
  MPI_Allreduce(MPI_IN_PLACE, &found, 1, MPI_UINT64_T, MPI_SUM, MPI_COMM_WORLD);
  return found == digest(all);
}

TEST(MpiSort, OrdersThatDisagreeLoseNothing) {
  const part mine = spreads().front();
  const auto all = numbered_keys(mine.whole, ~0U);
  for (const int shift : {0, 11, 32}) {
    us::vector<ulong_> x = mine.on_device(all);
    try {
      const int own_shift = world().rank() % 2 == 0 ? 32 : shift;
      mpi::sort(world(), x, std::greater<>{}, us::cast<uint_>(_1 >> own_shift));
    } catch (const mpi::rank_error& refusal) {
      EXPECT_TRUE(has_parts(refusal.what(), {"differs between ranks"}));
    }
    EXPECT_TRUE(is_whole(x, all));
  }
}

/// Has memory for so many requests, and then none.
class failing_allocator : public us::scratch_allocator {
 public:
  explicit failing_allocator(int granted) : granted_(granted) {}

  cl_mem allocate(std::size_t bytes, cl_command_queue /*queue*/) override {
    if (granted_-- <= 0) return nullptr;
    return clCreateBuffer(world().queue().get_context(), CL_MEM_READ_WRITE, bytes, nullptr,
                          nullptr);
  }
  void deallocate(cl_mem memory, std::size_t, cl_command_queue) noexcept override {
    clReleaseMemObject(memory);
  }

 private:
  int granted_;
};

TEST(MpiSort, AFailureAtAnyStepLeavesEachRankItsElements) {
  const part mine = spreads().front();
  const auto all = numbered_keys(mine.whole, 1000);
  auto own = mine.of(all);
  std::ranges::sort(own);
  int granted = 0;
  for (bool has_failed = true; has_failed; ++granted) {
    us::vector<ulong_> x = mine.on_device(all);
    const us::context owner = world().queue().get_context();
    if (world().rank() == 0) {
      us::set_scratch_allocator(owner, std::make_shared<failing_allocator>(granted));
    }
    has_failed = throws<mpi::rank_error>(
        [&] { mpi::sort(world(), x, std::greater<>{}, us::cast<uint_>(_1 >> 32)); },
        {"rank 0 of", "has no block"});
    us::set_scratch_allocator(owner, nullptr);
    auto left = us::to_host(x);
    std::ranges::sort(left);
    EXPECT_TRUE(has_failed ? left == own : is_whole(x, all)) << granted;
  }
  EXPECT_GT(granted, 1);
}

}  // namespace
