// Objects that the caller owns through the Khronos C++ bindings.
#include <iostream>
#include <numeric>
#include <upsweep/khronos.hpp>

#include "support/process.hpp"
#include "support/queues.hpp"

namespace {

/// Converts `theirs` to a `Wrapper` and back. Each side must hold one reference of its own.
template <class Wrapper, cl_uint Count, class Theirs>
void expect_round_trip(const Theirs& theirs) {
  const auto references = [&] { return theirs.template getInfo<Count>(); };
  const cl_uint before = references();
  {
    const Wrapper ours = theirs;
    EXPECT_EQ(ours.get(), theirs.get());
    EXPECT_EQ(references(), before + 1);
    const Theirs back = ours;
    Theirs assigned;
    assigned = us::to_khronos(ours);
    EXPECT_EQ(back.get(), theirs.get());
    EXPECT_EQ(assigned.get(), theirs.get());
    EXPECT_EQ(references(), before + 3);
  }
  EXPECT_EQ(references(), before);
}

TEST(Khronos, ClassesConvertBothWays) {
  const cl::Device device = us::system::default_device();
  EXPECT_TRUE(us::device(device) == us::system::default_device());
  const cl::Platform platform = us::device(device).platform();
  EXPECT_EQ(us::platform(platform).id(), us::to_khronos(us::device(device).platform())());

  const cl::Context context(device);
  expect_round_trip<us::context, CL_CONTEXT_REFERENCE_COUNT>(context);
  expect_round_trip<us::command_queue, CL_QUEUE_REFERENCE_COUNT>(cl::CommandQueue(context, device));
  expect_round_trip<us::buffer, CL_MEM_REFERENCE_COUNT>(cl::Buffer(context, CL_MEM_READ_WRITE, 4));
  cl::UserEvent gate(context);
  expect_round_trip<us::event, CL_EVENT_REFERENCE_COUNT, cl::Event>(gate);
  gate.setStatus(CL_COMPLETE);
  const cl::Program program(context, "kernel void seven(global int* x) { *x = 7; }");
  ASSERT_EQ(program.build(), CL_SUCCESS);
  expect_round_trip<us::program, CL_PROGRAM_REFERENCE_COUNT>(program);
  expect_round_trip<us::kernel, CL_KERNEL_REFERENCE_COUNT>(cl::Kernel(program, "seven"));

  const cl::CommandQueue queue(context, device);
  const us::vector<int> x(1, queue);
  EXPECT_EQ(x.get_queue().get(), queue.get());
  us::kernel seven(us::program(program), "seven");
  seven.set_args(us::to_khronos(x.get_buffer()));
  x.get_queue().enqueue_task(seven, std::vector<cl::Event>{gate});
  EXPECT_EQ(x[0], 7);
  us::release(context);
}

TEST(Khronos, EmptyObjectsAreRefused) {
  const us::vector<int> x(3);
  EXPECT_TRUE(throws<us::invalid_argument>([&] { us::reduce(x, cl::CommandQueue()); },
                                           {"command_queue", "empty"}));
  const auto nowhere = us::make_buffer_iterator<int>(cl::Buffer());
  EXPECT_TRUE(throws<us::invalid_argument>([&] { us::reduce(nowhere, nowhere + 1); }, {"short"}));
}

TEST(Khronos, AQueueThatHasHadNoWorkLastsThroughTheCall) {
  const us::vector<int> x{1, 2, 3};
  const auto unused = [] { return us::to_khronos(new_queue(0)); };
  EXPECT_TRUE(us::find(x, 3, unused()) == x.begin() + 2);
  us::scalar<us::long_> position;
  us::find(x, 2, us::into(&position), unused());
  EXPECT_EQ(position.read(), 1);
}

/// Uses the board, temporaries and the result slot, wrapping everything anew.
void compute_on_borrowed(const cl::CommandQueue& queue, const cl::Buffer& memory, int n) {
  const auto at = [&](int index) { return us::make_buffer_iterator<uint_>(memory, index); };
  std::vector<uint_> expected = random_values<uint_>(n);
  cl::Event written;
  queue.enqueueWriteBuffer(memory, CL_FALSE, 0, n * sizeof(uint_), expected.data(), nullptr,
                           &written);
  const auto shifted = us::enqueue_after(written, queue, [&] {
    us::inclusive_scan(at(0), at(n), at(0), queue);
    us::copy(at(0), at(n - 1), at(1), queue);
  });
  const std::vector<cl::Event> after{shifted.get_event()};
  std::vector<uint_> actual(n);
  queue.enqueueReadBuffer(memory, CL_TRUE, 0, n * sizeof(uint_), actual.data(), &after);
  expected = running_totals<uint_>(expected);
  std::shift_right(expected.begin(), expected.end(), 1);
  EXPECT_TRUE(begins(actual, expected));
  EXPECT_EQ(us::reduce(at(0), at(n), queue), std::accumulate(actual.begin(), actual.end(), 0U));
}

const child_program on_borrowed_objects("on-borrowed-objects", [] {
  constexpr int n = 100'000;
  const cl::Device device = us::system::default_device();
  const cl::Context context(device);
  const auto context_references = [&] { return context.getInfo<CL_CONTEXT_REFERENCE_COUNT>(); };
  const cl_uint at_first = context_references();
  for (const cl_command_queue_properties kind : queue_kinds()) {
    const cl::CommandQueue queue(context, device, kind);
    const cl::Buffer memory(context, CL_MEM_READ_WRITE, n * sizeof(uint_));
    compute_on_borrowed(queue, memory, n);
    const std::uint64_t misses = us::pool_statistics().misses;
    const auto cost = cost_of([&] { compute_on_borrowed(queue, memory, n); });
    EXPECT_EQ(cost.source_builds + cost.binary_loads, 0U);
    EXPECT_EQ(us::pool_statistics().misses, misses);
    if (on_rusticl()) continue;  // the buffer stays referenced there until the release below
    EXPECT_TRUE(eventually([&] { return memory.getInfo<CL_MEM_REFERENCE_COUNT>() == 1; }));
  }
  us::release(context);
  EXPECT_EQ(us::pool_statistics().blocks, 0U);
  // Each queue, buffer, program and event has a reference to its context.
  EXPECT_TRUE(eventually([&] { return context_references() == at_first; }));
  EXPECT_EQ(us::detail::immortal<us::detail::default_queue_state>().load(), nullptr);
  std::cout << "done";
});

TEST(Khronos, BorrowedObjectsNeedNoDefaultContextAndAreLetGo) {
  EXPECT_EQ(child_process(on_borrowed_objects).output(), "done");
}

}  // namespace
