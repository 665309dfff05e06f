// Several contexts, borrowed handles, and what the library keeps for them.
#include "support/checks.hpp"

namespace {

cl_uint references_to(const us::context& context) {
  return context.get_info<cl_uint>(CL_CONTEXT_REFERENCE_COUNT);
}

TEST(Contexts, TwoDoNotMixUp) {
  const us::context other(us::system::default_device());
  us::vector<int> here(100, 1);
  us::vector<int> there(100, other);
  there[3] = 7;
  for (int round = 0; round < 2; ++round) {
    EXPECT_EQ(us::reduce(here), 100);
    EXPECT_EQ(us::reduce(there), 7);
  }
  EXPECT_TRUE(throws<us::invalid_argument>([&] { us::reduce(here, there.begin()); },
                                           {"different contexts", "copy"}));
  EXPECT_THROW(us::reduce(here, there.get_queue()), us::invalid_argument);
  EXPECT_EQ(us::reduce(here), 100);
  EXPECT_EQ(us::reduce(there), 7);
}

TEST(Contexts, RawHandlesWrappedAnewStayWarm) {
  const us::context context(us::system::default_device());
  const us::detail::handle<cl_command_queue> raw_queue(
      us::command_queue(context, context.get_device()).get());
  int values[] = {1, 2, 3};
  const us::buffer memory(context, sizeof(values), us::buffer::copy_host_ptr, values);
  const auto call = [&] {
    const auto first = us::make_buffer_iterator<int>(us::buffer(memory.get()));
    const us::command_queue queue(raw_queue.get());
    EXPECT_EQ(us::reduce(first, first + 3, queue), 6);
    return std::weak_ptr(us::detail::workspace::of(queue.state()));
  };
  const auto first_workspace = call();
  const auto cost = cost_of([&] {
    for (int i = 0; i < 100; ++i) call();
  });
  EXPECT_EQ(cost.source_builds + cost.binary_loads, 0U);
  EXPECT_FALSE(first_workspace.expired());
}

TEST(Contexts, ReleaseDropsAllThatTheLibraryKeeps) {
  const us::context context(us::system::default_device());
  const cl_uint before = references_to(context);
  {
    us::vector<int> x(10, context);
    x[0] = 4;
    EXPECT_EQ(us::reduce(x), 4);
    us::release(context);
    EXPECT_EQ(cost_of([&] { EXPECT_EQ(us::reduce(x), 4); }).source_builds, 1U);
  }
  us::release(context);
  EXPECT_TRUE(eventually([&] { return references_to(context) == before; }))
      << references_to(context);
}

TEST(Contexts, AbandonedOnesDoNotPileUp) {
  // A GPU takes a good part of a second, and much memory, for each context.
  const us::device device = us::system::default_device();
  const int rounds = (device.type() & us::device::gpu) != 0 ? 12 : 1000;
  const us::context first(device);
  const cl_uint before = references_to(first);
  std::vector<std::weak_ptr<us::detail::program_cache>> kept;
  for (int round = 0; round < rounds; ++round) {
    const us::context context = round == 0 ? first : us::context(device);
    us::vector<int> x(1, context);
    x[0] = round;
    // After a kernel, the runtime has references of its own, which hide that a queue is abandoned.
    ASSERT_EQ(round % 20 == 1 ? us::reduce(x) : x[0].read(), round);
    kept.emplace_back(us::detail::program_cache::of(context));
  }
  EXPECT_LE(std::ranges::count_if(kept, [](const auto& cache) { return !cache.expired(); }), 40);
  EXPECT_TRUE(eventually([&] { return references_to(first) == before; })) << references_to(first);
}

}  // namespace
