#include <fcntl.h>
#include <sys/mman.h>

#include <fstream>
#include <numeric>
#include <span>

#include "support/process.hpp"
#include "support/queues.hpp"
#include "support/streaming.hpp"

namespace {

constexpr auto scramble = [](auto x) { return x * 3U + 1U; };
constexpr auto is_odd = [](auto x) { return x % 2U == 1U; };

std::vector<uint_> odd_ones(std::vector<uint_> values) {
  std::erase_if(values, std::not_fn(is_odd));
  return values;
}

TEST(StreamPipeline, TransformOnEachKindOfQueue) {
  for (const auto kind : queue_kinds()) {
    us::stream_options options = tight_budget;
    options.queue = new_queue(kind);
    for (const std::size_t n : stream_sizes) {
      auto values = random_values<uint_>(n);
      auto expected = mapped<uint_>(values, scramble);
      std::vector<uint_> out(n + 2, 7);
      EXPECT_EQ(us::transform(values, out.begin() + 1, scramble, options), out.end() - 1);
      us::transform(values, values.begin(), scramble, options);
      EXPECT_TRUE(same(values, expected)) << "in place";
      expected.insert(expected.begin(), 7);
      expected.push_back(7);
      EXPECT_TRUE(same(out, expected));
    }
  }
}

TEST(StreamPipeline, AnOutputThatOverlapsTheInput) {
  const auto original = random_values<uint_>(250'007);
  const std::size_t n = 200'000;
  for (const std::size_t to : {0, 24'999, 25'001, 50'007}) {
    auto values = original, expected = original;
    std::transform(&original[25'000], &original[25'000 + n], &expected[to], scramble);
    us::transform(std::span(&values[25'000], n), &values[to], scramble, tight_budget);
    EXPECT_TRUE(same(values, expected)) << to;
  }
}

TEST(StreamPipeline, CopyIfWritesOnlyWhatItKeeps) {
  for (const std::size_t n : stream_sizes) {
    auto values = random_values<uint_>(n);
    auto expected = odd_ones(values);
    std::vector<uint_> out(expected.size() + 1, 8);
    EXPECT_TRUE(keeps_to(256 << 10, [&](const us::stream_options& options) {
      EXPECT_EQ(us::copy_if(values, out.begin(), is_odd, options), out.end() - 1);
    }));
    values.erase(us::copy_if(values, values.begin(), is_odd, tight_budget), values.end());
    EXPECT_TRUE(same(values, expected)) << "in place";
    expected.push_back(8);
    EXPECT_TRUE(same(out, expected));
  }
}

// From 8 MiB, the GPU policy has threads stage pageable memory.
TEST(StreamPipeline, LongRangesInPageableAndPinnedMemory) {
  const auto values = random_values<uint_>(5'000'011);
  const auto expected = mapped<uint_>(values, scramble);
  std::vector<uint_, us::pinned_allocator<uint_>> pinned(values.size());
  std::vector<uint_> out(values.size());
  us::transform(values, out.begin(), scramble);
  EXPECT_TRUE(same(out, expected));
  us::transform(values, pinned.begin(), scramble);
  EXPECT_TRUE(std::ranges::equal(pinned, expected));
  out.erase(us::copy_if(pinned, out.begin(), is_odd), out.end());
  EXPECT_TRUE(same(out, odd_ones(expected)));
}

TEST(StreamPipeline, ProgressRisesToTheTotal) {
  const auto values = random_values<uint_>(30'001);
  const auto expected = mapped<uint_>(values, scramble);
  std::vector<uint_> out(values.size());
  std::vector<std::uint64_t> reports;
  us::stream_options options = tight_budget;
  options.progress = [&](std::uint64_t done, std::uint64_t total) {
    EXPECT_EQ(total, values.size());
    EXPECT_TRUE(std::equal(out.data(), out.data() + done, expected.data()));
    EXPECT_TRUE(reports.empty() || reports.back() < done);
    reports.push_back(done);
  };
  us::transform(values, out.begin(), scramble, options);
  ASSERT_GT(reports.size(), 1U);
  EXPECT_EQ(reports.back(), values.size());
}

TEST(StreamPipeline, TheCallbackMayUseTheQueueOrThrow) {
  const auto values = random_values<uint_>(3'000'000);
  const auto expected = mapped<uint_>(values, scramble);
  std::vector<uint_> out(values.size()), inner(values.size());
  const auto stream_and_stop = [&](std::uint64_t, std::uint64_t) {
    us::transform(values, inner.begin(), scramble);
    throw us::error("enough");
  };
  EXPECT_TRUE(throws<us::error>([&] {
    us::transform(values, out.begin(), scramble,
                  us::stream_options{.budget = 4 << 20, .progress = stream_and_stop});
  }));
  EXPECT_TRUE(same(inner, expected));
  EXPECT_EQ(out.back(), 0U);
}

TEST(StreamPipeline, AFailedTransferIsAnException) {
  auto values = random_values<uint_>(3'000'000);
  const auto expected = mapped<uint_>(values, scramble);
  std::vector<uint_> out(values.size());
  us::trim_pool();
  {
    const memory_budget full(1, memory_budget::at_first_use);
    EXPECT_TRUE(throws<us::out_of_memory>([&] { us::transform(values, out.begin(), scramble); }));
  }
  us::transform(values, out.begin(), scramble);
  EXPECT_TRUE(same(out, expected));
}

TEST(StreamPipeline, AReadOnlyMappedFile) {
  const auto values = random_values<uint_>(250'007);
  const std::size_t bytes = values.size() * sizeof(uint_);
  const temporary_folder folder;
  const std::string path = folder.path() / "values";
  std::ofstream(path).write(reinterpret_cast<const char*>(values.data()), bytes);
  const int file = open(path.c_str(), O_RDONLY);
  void* const start = mmap(nullptr, bytes, PROT_READ, MAP_SHARED, file, 0);
  close(file);
  ASSERT_NE(start, MAP_FAILED);

  us::vector<uint_> out(values.size());
  us::transform(std::span(static_cast<const uint_*>(start), values.size()), out.begin(), scramble,
                tight_budget);
  munmap(start, bytes);
  EXPECT_TRUE(holds(out, mapped<uint_>(values, scramble)));
}

TEST(StreamPipeline, BadArgumentsWriteNothing) {
  const std::vector<uint_> values(250'007, 1);
  std::vector<uint_> out(values.size()), none;
  us::vector<uint_> short_one(values.size() - 1), long_one(values.size() + 1);
  using refusal = us::invalid_argument;
  EXPECT_TRUE(throws<refusal>(
      [&] { us::transform(values, out.begin(), scramble, us::stream_options{.budget = 4096}); },
      {"4096 bytes", "at least 262144"}));
  EXPECT_TRUE(throws<refusal>(
      [&] { us::transform(values.end(), values.begin(), out.begin(), scramble); }, {"swap"}));
  EXPECT_TRUE(throws<refusal>([&] { us::transform(values, none.begin(), scramble); }, {"null"}));
  EXPECT_TRUE(throws<refusal>([&] { us::copy_if(values, none.begin(), is_odd); }, {"null"}));
  EXPECT_TRUE(throws<refusal>(
      [&] { us::transform(values, short_one.begin(), scramble, tight_budget); }, {"too short"}));
  EXPECT_TRUE(throws<refusal>(
      [&] { us::transform(values, long_one.begin(), long_one.begin() + 1, std::plus<>{}); },
      {"overlaps"}));
  EXPECT_TRUE(same(out, std::vector<uint_>(values.size())));
  EXPECT_TRUE(holds(short_one, std::vector<uint_>(values.size() - 1)));
}

TEST(StreamForms, RunOnTheQueueOfWhatTheyCaptureOrWrite) {
  const us::device target = us::system::default_device();
  const us::command_queue queue(us::context(target), target);
  us::scalar<uint_> gain(3, queue);
  const us::vector<uint_> table({5, 7}, queue);
  UPSWEEP_CLOSURE(uint_, look_up, (uint_ i), (table), { return table[i % 2]; });
  std::vector<uint_> values{0, 1};
  us::transform(values, values.begin(), look_up);
  us::transform(values, values.begin(), [&](auto x) { return x * gain; });
  us::reduce(values, 0U, &gain);
  EXPECT_EQ(gain.read(), 36U);
}

TEST(StreamForms, AWiderOutputThatRunsIntoItsInput) {
  std::vector<ulong_> memory(100'001, ~ulong_{0});
  const std::span in(reinterpret_cast<const uint_*>(&memory[1]), memory.size() - 1);
  EXPECT_TRUE(throws<us::invalid_argument>(
      [&] { us::copy_if(in, memory.begin(), is_odd, tight_budget); }, {"run into the input"}));
}

TEST(StreamForms, ArraysAndStdsOwnAlgorithms) {
  const uint_ in[] = {1, 2, 3};
  uint_ out[3] = {};
  EXPECT_EQ(us::transform(in, in + 3, out, scramble), out + 3);
  EXPECT_EQ(out[2], 10U);
  EXPECT_EQ(us::copy_if(out, out, is_odd), out + 1);
  EXPECT_EQ(out[0], 7U);
  uint_ second[] = {1, 1, 1};
  us::transform(out, second, out, std::plus<>{});
  EXPECT_EQ(out[2], 11U);
  const auto sum = std::make_unique<uint_>();
  EXPECT_TRUE(throws<us::invalid_argument>([&] { us::reduce(out, sum.get()); }, {"std::span"}));

  // An unqualified call finds both libraries, and these functions suit only the host.
  std::vector<us::int2_> points(2, us::int2_(1, 2));
  const auto is_less = [](const us::int2_& a, const us::int2_& b) { return a[0] < b[0]; };
  sort(points.begin(), points.end(), is_less);
  transform(points.begin(), points.end(), out, [](const us::int2_& point) { return point[1]; });
  EXPECT_EQ(out[1], 2U);
  const auto first_of = [](const us::int2_& point) { return point[0]; };
  EXPECT_EQ(copy_if(points.begin(), points.end(), points.begin(), first_of), points.end());
  EXPECT_EQ(transform_reduce(points.begin(), points.end(), 0, std::plus<>{}, first_of), 2);
}

}  // namespace
