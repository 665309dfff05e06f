// The scenarios, which together reach every OpenCL function that the library calls.
#include <dlfcn.h>

#include <iostream>
#include <numeric>

#include "faults/sweep.hpp"
#include "support/process.hpp"
#include "support/queues.hpp"

namespace {

using numbers = std::vector<uint_>;

numbers seeded_numbers(std::size_t count) {
  std::mt19937 random(9);
  numbers values(count);
  for (uint_& value : values) value = random();
  return values;
}

numbers sums_of(numbers values) {
  std::partial_sum(values.begin(), values.end(), values.begin());
  return values;
}

const numbers few = seeded_numbers(1000);
const numbers few_sums = sums_of(few);

/// Several tiles under any policy.
const numbers& many() {
  static const numbers values = seeded_numbers(140'000);
  return values;
}

/// Enough to be staged, or copied by a kernel.
const numbers& bulk() {
  static const numbers values = seeded_numbers(us::detail::large_copy_bytes / sizeof(uint_));
  return values;
}

/// Runs `scenario` on each kind of queue.
void sweep_queues(const std::function<void(trial&)>& scenario) {
  for (const auto properties : queue_kinds())
    sweep(scenario, [&] { return new_queue(properties); });
}

us::command_queue gpu_policy_queue(cl_command_queue_properties properties = 0) {
  us::command_queue queue = new_queue(properties);
  const us::detail::device_traits traits(queue.get_device());
  us::tuning tuned = us::detail::table_for(traits, false).values;
  tuned.single_pass = false;
  tuned.transfer_threads = 2;
  us::set_tuning(queue, tuned);
  us::detail::workspace::of(queue.state())->unstaged_bytes = 1 << 30;  // so it stages at once
  return queue;
}

void scan_few(const us::command_queue& queue) {
  us::vector<uint_> x(few, queue);
  us::inclusive_scan(x, x.begin());
  EXPECT_TRUE(holds(x, few_sums));
}

TEST(FailingDriver, DeviceChoice) {
  const us::device usual = us::system::default_device();
  sweep([&](trial& run) {
    run.attempt([&] {
      EXPECT_EQ(us::system::find_device(usual.name()).name(), usual.name());
      usual.platform().get_extension_function_address("clCreateBufferNV");
    });
  });
}

const child_program start_with_faults("start-with-faults", [] {
  int failures = 0;
  for (long nth = 1; us::detail::immortal<us::detail::default_queue_state>() == nullptr; ++nth) {
    driver_layer::arm(driver_layer::fault::lost_device, nth);
    try {
      us::system::default_queue();
    } catch (const us::error&) {
      ++failures;
    }
    driver_layer::disarm();
  }
  std::cout << (failures > 1) << " " << us::to_host(us::vector<int>{7}).at(0);
});

TEST(FailingDriver, TheDefaultQueueComesAfterFailedStarts) {
  EXPECT_EQ(child_process(start_with_faults).output(), "1 7");
}

TEST(FailingDriver, NewContextsAndSubDevices) {
  const us::device device = us::system::default_device();
  const bool can_split = device.get_info<cl_uint>(CL_DEVICE_PARTITION_MAX_SUB_DEVICES) > 1;
  sweep([&](trial& run) {
    run.attempt([&] {
      try {
        EXPECT_EQ(device.partition_equally(1).at(0).compute_units(), 1U);
      } catch (const us::opencl_error&) {
        if (can_split) throw;
      }
      EXPECT_EQ(us::context(device).get_device().id(), device.id());
    });
  });
}

TEST(FailingDriver, AQueuesFirstCalls) {
  sweep([](trial& run) {
    us::release(run.queue.get_context());
    run.attempt([] {
      const us::command_queue queue = new_queue();
      us::vector<uint_> x(few, queue);
      EXPECT_EQ(us::reduce(x), few_sums.back());
    });
  });
}

TEST(FailingDriver, AKernelsFirstLaunch) {
  sweep([](trial& run) {
    us::vector<uint_> x(few, run.queue);
    const us::command_queue other = new_queue();
    us::reduce(x, other);
    us::detail::program_cache::forget(run.queue.get_context());
    us::set_tuning(run.queue, us::get_tuning(run.queue));
    run.attempt([&] {
      us::inclusive_scan(x, x.begin(), run.queue);
      EXPECT_EQ(us::reduce(x.end() - 1, x.end(), other), few_sums.back());
    });
  });
}

// As PoCL 7 does with a kernel that it fails to compile.
TEST(FailingDriver, AKernelThatNeverLaunchesThrowsEachTime) {
  us::release(us::system::default_context());
  const us::vector<uint_> x(few, new_queue());
  for (int call = 0; call < 3; ++call) {
    driver_layer::arm(driver_layer::fault::skipped_launch, 1);
    EXPECT_TRUE(throws<us::opencl_error>([&] { us::reduce(x); }, {"launch"})) << call;
    driver_layer::disarm();
  }
  EXPECT_EQ(us::reduce(x), few_sums.back());
}

TEST(FailingDriver, AFailureOnAnotherQueueIsToldOnce) {
  us::release(us::system::default_context());
  const us::command_queue writer = new_queue(), reader = new_queue();
  us::vector<uint_> x(few, writer);
  us::reduce(x, reader);
  driver_layer::arm(driver_layer::fault::skipped_launch, 1);
  us::inclusive_scan(x, x.begin(), writer);
  EXPECT_TRUE(throws<us::opencl_error>([&] { us::reduce(x, reader); }, {"launch"}));
  driver_layer::disarm();
  us::fill(x, 1U, writer);
  EXPECT_EQ(us::reduce(x, reader), few.size());
  EXPECT_TRUE(throws<us::opencl_error>([&] { writer.finish(); }, {"launch"}));
}

TEST(FailingDriver, BorrowedAndAbandonedQueues) {
  sweep([](trial& run) {
    const us::context context = run.queue.get_context();
    us::release(context);
    const us::command_queue kept = new_queue();
    for (const us::command_queue& earlier : {kept, new_queue(), new_queue()})
      us::vector<uint_>(few, earlier).clear();
    const us::buffer memory(context, sizeof(uint_));
    const us::detail::handle<cl_command_queue> raw(new_queue().get());
    run.attempt([&] {
      const us::buffer_iterator<uint_> at(us::buffer(memory.get()), 0);
      us::copy(few.begin(), few.begin() + 1, at, us::command_queue(raw.get()));
      EXPECT_EQ(us::to_host(at, at + 1, us::command_queue(raw.get())).at(0), few[0]);
    });
  });
}

TEST(FailingDriver, TwoQueuesShareAVectorAndThePool) {
  const us::command_queue& other = second_queue();
  sweep([&](trial& run) {
    us::vector<uint_> x(few, run.queue);
    us::inclusive_scan(x, x.begin(), other);
    x = few;
    other.finish();
    run.attempt([&] {
      us::vector<uint_>(few.size(), run.queue).clear();
      us::vector<uint_> y(few.size(), other);
      us::inclusive_scan(x, y.begin(), other);
      EXPECT_TRUE(same(us::to_host(y, run.queue), few_sums));
    });
  });
}

const std::string adding_source =
    "kernel void add(global uint* x, uint step) { x[get_global_id(0)] += step; }";

void run_adding_kernel(const us::program& program, const us::command_queue& queue) {
  us::vector<uint_> x({1, 2}, queue);
  us::kernel add(program, "add");
  add.set_args(x, 5U);
  queue.enqueue_1d_range_kernel(add, 0, x.size(), 1);
  EXPECT_TRUE(holds(x, {6, 7}));
}

void sweep_disk_cache(bool is_warm) {
  const temporary_folder folder;
  const scoped_environment cache(environment{{"UPSWEEP_CACHE_DIR", folder.path().string()}});
  bool follows_fault = false;
  sweep([&](trial& run) {
    const us::context context = run.queue.get_context();
    us::detail::binary_saver::instance().finish();
    us::detail::program_cache::forget(context);
    if (!is_warm && !follows_fault) std::filesystem::remove_all(folder / "binaries");
    run.attempt([&] {
      run_adding_kernel(us::program::build_with_source(adding_source, context), run.queue);
      us::detail::binary_saver::instance().finish();
    });
    follows_fault = !run.struck().empty();
  });
}

TEST(FailingDriver, BuildingAndSavingAProgram) { sweep_disk_cache(false); }

TEST(FailingDriver, LoadingABinary) {
  EXPECT_GT(cost_of([] { sweep_disk_cache(true); }).binary_loads, 0U);
}

TEST(FailingDriver, CompilingAndLinking) {
  const us::context context = us::system::default_context();
  sweep([&](trial& run) {
    run.attempt([&] {
      us::program unit = us::program::create_with_source("kernel void unit(int n) {}", context);
      unit.compile("-cl-kernel-arg-info");
      EXPECT_NE(us::program::link({unit}, context).get(), nullptr);
    });
  });
}

TEST(FailingDriver, Queries) {
  const us::context context = us::system::default_context();
  const us::device device = context.get_device();
  sweep([&](trial& run) {
    const us::program program = us::program::build_with_source("kernel void named(int n) {}",
                                                               context, "-cl-kernel-arg-info");
    run.attempt([&] {
      const us::kernel named(program, "named");
      EXPECT_EQ(named.name(), "named");
      EXPECT_EQ(named.get_arg_info<CL_KERNEL_ARG_NAME>(0), "n");
      EXPECT_GT(named.get_work_group_info<std::size_t>(device, CL_KERNEL_WORK_GROUP_SIZE), 0U);
      EXPECT_EQ(program.get_build_info<cl_int>(CL_PROGRAM_BUILD_STATUS, device), CL_BUILD_SUCCESS);
    });
  });
  // A real unloading would slow all later builds.
  const driver_layer::stand_in kept(
      "clUnloadPlatformCompiler", +[](cl_platform_id /*platform*/) { return CL_SUCCESS; });
  sweep([&](trial& run) { run.attempt([&] { device.platform().unload_compiler(); }); });
}

TEST(FailingDriver, TheQueuesOwnCommands) {
  const std::size_t bytes = few.size() * sizeof(uint_), zero[3] = {}, box[3] = {bytes, 1, 1};
  const auto scenario = [&](trial& run) {
    const us::command_queue& queue = run.queue;
    const us::buffer a(queue.get_context(), bytes), b(queue.get_context(), bytes);
    run.attempt([&] {
      numbers read(few.size());
      queue.enqueue_fill_buffer(b, few.data(), sizeof(uint_), 0, bytes);
      queue.enqueue_write_buffer(a, 0, bytes, few_sums.data());
      queue.enqueue_write_buffer_rect(a, zero, zero, box, 0, 0, 0, 0, few.data());
      queue.enqueue_migrate_memory_objects(1, &a.get(), 0);
      const us::event copied = queue.enqueue_copy_buffer_rect(a, b, zero, zero, box, 0, 0, 0, 0);
      queue.enqueue_read_buffer_rect(b, zero, zero, box, 0, 0, 0, 0, read.data());
      EXPECT_TRUE(same(read, few));
      EXPECT_GE(copied.duration<std::chrono::nanoseconds>().count(), 0);
      queue.enqueue_read_buffer(a.create_subbuffer(0, 0, 4), 0, 4, &read.back());
      EXPECT_EQ(read.back(), few[0]);

      EXPECT_EQ(us::user_event(queue.get_context()).status(), CL_SUBMITTED);
      copied.set_callback([owned = std::make_shared<int>()] {});
      b.set_destructor_callback([owned = std::make_shared<int>()] {});
      us::wait_list{copied}.wait();
    });
  };
  sweep(scenario, [] { return new_queue(CL_QUEUE_PROFILING_ENABLE); });
}

TEST(FailingDriver, UserEventsAndEnqueueAfter) {
  sweep([](trial& run) {
    const us::user_event gate(run.queue.get_context());
    const bool has_returned = run.attempt([&] {
      gate.set_status(CL_COMPLETE);
      us::enqueue_after(gate, run.queue, [&] { scan_few(run.queue); }).wait();
    });
    if (!has_returned) clSetUserEventStatus(gate, CL_COMPLETE);
  });
}

/// `change` is given a `std::vector` and a `vector`, with and without room to spare.
void sweep_change(const auto& change) {
  numbers changed = few;
  change(changed, few_sums);
  for (const std::size_t capacity : {few.size(), 4 * few.size()}) {
    sweep_queues([&](trial& run) {
      us::vector<uint_> x(few, run.queue);
      const us::vector<uint_> other(few_sums, run.queue);
      x.reserve(capacity);
      bool has_changed = false;
      run.attempt([&] {
        change(x, other);
        has_changed = true;
        EXPECT_TRUE(holds(x, changed));
      });
      if (run.keeps_contents()) {
        EXPECT_TRUE(holds(x, has_changed ? changed : few)) << run.struck();
      }
    });
  }
}

TEST(FailingDriver, Resize) {
  sweep_change([](auto& x, const auto& /*other*/) { x.resize(1500); });
}
TEST(FailingDriver, Reserve) {
  sweep_change([](auto& x, const auto& /*other*/) { x.reserve(3000); });
}
TEST(FailingDriver, Insert) {
  sweep_change([](auto& x, const auto& /*other*/) { x.insert(x.begin() + 10, 30, 7); });
}
TEST(FailingDriver, Append) {
  sweep_change([](auto& x, const auto& /*other*/) { x.insert(x.end(), few.begin(), few.end()); });
}
TEST(FailingDriver, Erase) {
  sweep_change([](auto& x, const auto& /*other*/) { x.erase(x.begin() + 10, x.begin() + 50); });
}
TEST(FailingDriver, AssignFromTheHost) {
  sweep_change([](auto& x, const auto& /*other*/) { x.assign(&many()[0], &many()[1500]); });
}
TEST(FailingDriver, AssignCopies) {
  sweep_change([](auto& x, const auto& /*other*/) { x.assign(500, 7); });
}

TEST(FailingDriver, CopyAVector) {
  sweep_queues([](trial& run) {
    const us::vector<uint_> source(few, run.queue);
    us::vector<uint_> x({1, 2}, run.queue);
    x.reserve(few.size());
    bool has_changed = false;
    run.attempt([&] {
      const us::vector<uint_> copy = source;  // NOLINT(performance-unnecessary-copy-initialization)
      x = copy;
      has_changed = true;
      EXPECT_TRUE(holds(x, few));
    });
    EXPECT_TRUE(holds(source, few));
    if (run.keeps_contents()) {
      EXPECT_TRUE(holds(x, has_changed ? few : numbers{1, 2}));
    }
  });
}

/// Sends `values` to the device and back, by `move(from, to)`.
std::function<void(trial&)> round_trip(const numbers& values, const auto& move) {
  return [&values, move, back = numbers(values.size())](trial& run) mutable {
    std::memset(back.data(), 0, back.size() * sizeof(uint_));
    run.attempt([&] {
      us::vector<uint_> x(values.size(), run.queue);
      move(values, x.begin());
      move(x, back.data());
      EXPECT_TRUE(same(back, values));
    });
  };
}

const auto blocking = [](const auto& from, const auto& to) { us::copy(from, to); };
const auto with_future = [](const auto& from, const auto& to) { us::copy_async(from, to).wait(); };

TEST(FailingDriver, LargeCopies) { sweep(round_trip(bulk(), blocking)); }
TEST(FailingDriver, LargeAsyncCopies) { sweep(round_trip(bulk(), with_future)); }
TEST(FailingDriver, SmallAsyncCopies) { sweep_queues(round_trip(few, with_future)); }

TEST(FailingDriver, StagedCopies) {
  sweep(round_trip(bulk(), blocking), [] { return gpu_policy_queue(); });
}

// A later call must not pass for right if it read what a failed upload left.
TEST(FailingDriver, StagedAsyncCopies) {
  const auto scenario = [](trial& run) {
    us::vector<uint_> x(bulk().size(), run.queue);
    run.attempt([&] {
      const us::wait_guard arrival(us::copy_async(bulk(), x.begin()));
      EXPECT_EQ(x.back().read(), bulk().back());
    });
  };
  sweep(scenario, [] { return gpu_policy_queue(); });
}

TEST(FailingDriver, AsyncCopiesThroughAKernel) {
  sweep([](trial& run) {
    us::vector<uint_> x(few.size(), run.queue);
    run.attempt([&] {
      numbers back(few.size());
      us::copy_async(few, x.rbegin()).wait();
      us::copy_async(x.rbegin(), x.rend(), back.data()).wait();
      EXPECT_TRUE(same(back, few));
    });
  });
}

TEST(FailingDriver, PinnedMemory) {
  sweep([](trial& run) {
    const us::vector<uint_> x(few, run.queue);
    run.attempt([&] {
      const us::pinned_allocator<uint_> allocator(run.queue);
      std::vector<uint_, us::pinned_allocator<uint_>> host(few.size(), allocator);
      us::copy(x, host.begin());
      EXPECT_TRUE(std::ranges::equal(host, few));
    });
  });
}

TEST(FailingDriver, MappedView) {
  sweep_queues([](trial& run) {
    numbers host = few;
    run.attempt([&] {
      us::mapped_view view(host, run.queue);
      us::inclusive_scan(view, view.begin());
      view.map();
      EXPECT_TRUE(same(host, few_sums));
      std::ranges::copy(few, host.begin());
      view.unmap();
      us::inclusive_scan(view, view.begin());
    });
  });
}

TEST(FailingDriver, Reduce) {
  const uint_ total = sums_of(many()).back();
  sweep_queues([&](trial& run) {
    const us::vector<uint_> x(many(), run.queue);
    run.attempt([&] { EXPECT_EQ(us::reduce(x), total); });
  });
}

TEST(FailingDriver, ScanPastTheLastEpoch) {
  const numbers sums = sums_of(many());
  sweep_queues([&](trial& run) {
    us::vector<uint_> x(many(), run.queue), y(x.size(), run.queue);
    us::inclusive_scan(y, y.begin());
    run.attempt([&] {
      us::inclusive_scan(x, y.begin());
      us::detail::workspace::of(run.queue.state())->scratch.skip_to(us::detail::board::last_epoch);
      us::inclusive_scan(x, x.begin());
      EXPECT_TRUE(holds(y, sums));
      EXPECT_TRUE(holds(x, sums));
    });
  });
}

TEST(FailingDriver, Find) {
  sweep([](trial& run) {
    const us::vector<uint_> x(many(), run.queue);
    run.attempt([&] { EXPECT_EQ(us::find(x, many()[90'000]) - x.begin(), 90'000); });
  });
}

TEST(FailingDriver, CopyIf) {
  numbers chosen;
  std::ranges::copy_if(many(), std::back_inserter(chosen), [](uint_ v) { return v < 1U << 30; });
  sweep([&](trial& run) {
    us::vector<uint_> x(many(), run.queue), y(x.size(), run.queue);
    run.attempt([&] {
      EXPECT_TRUE(same(us::to_host(y.begin(), us::copy_if(x, y.begin(), _1 < 1U << 30)), chosen));
    });
  });
}

// Its totals stay with the queue, and only its second launch clears them.
TEST(FailingDriver, HistogramInTwoPasses) {
  numbers counts(16);
  for (const uint_ value : many()) ++counts[value >> 28];
  const auto scenario = [&](trial& run) {
    us::vector<uint_> x(many(), run.queue), y(counts.size(), run.queue);
    run.attempt([&] {
      us::histogram(x, counts.size(), ulong_{0}, ulong_{1} << 32, y.begin());
      EXPECT_TRUE(holds(y, counts));
    });
  };
  sweep(scenario, [] { return gpu_policy_queue(); });
}

numbers in_order(numbers values) {
  std::sort(values.begin(), values.end());
  return values;
}

/// `change` works in place, and takes all its memory before it writes.
void sweep_in_place(const numbers& changed, const std::function<void(us::vector<uint_>&)>& change) {
  sweep([&](trial& run) {
    us::vector<uint_> x(many(), run.queue);
    bool is_enqueued = false;
    run.attempt([&] {
      change(x);
      is_enqueued = true;
      EXPECT_TRUE(holds(x, changed));
    });
    if (run.fails_allocations()) {
      EXPECT_TRUE(holds(x, is_enqueued ? changed : many()));
    }
  });
}

TEST(FailingDriver, Sort) {
  sweep_in_place(in_order(many()), [](us::vector<uint_>& x) { us::sort(x); });
}

TEST(FailingDriver, OverlappingCopy) {
  numbers shifted = many();
  std::shift_right(shifted.begin(), shifted.end(), 1);
  sweep_in_place(shifted,
                 [](us::vector<uint_>& x) { us::copy(x.begin(), x.end() - 1, x.begin() + 1); });
}

/// A host library's allocator.
struct plain_lender : us::scratch_allocator {
  cl_mem allocate(std::size_t bytes, cl_command_queue /*queue*/) override {
    cl_int ignored = CL_SUCCESS;
    return clCreateBuffer(owner, CL_MEM_READ_WRITE, bytes, nullptr, &ignored);
  }
  void deallocate(cl_mem memory, std::size_t /*bytes*/,
                  cl_command_queue /*queue*/) noexcept override {
    clReleaseMemObject(memory);
  }

  us::context owner = us::system::default_context();
};

TEST(FailingDriver, BorrowedScratchMemory) {
  sweep([](trial& run) {
    us::set_scratch_allocator(run.queue.get_context(), std::make_shared<plain_lender>());
    run.attempt([&] { scan_few(run.queue); });
  });
}

us::stream_options in_chunks(const trial& run) {
  return {.budget = us::stream_options::smallest_budget, .queue = run.queue};
}

TEST(FailingDriver, StreamedScan) {
  const numbers input = seeded_numbers(70'000), sums = sums_of(input);
  sweep([&](trial& run) {
    numbers host = input;
    run.attempt([&] {
      us::inclusive_scan(host, host.begin(), in_chunks(run));
      EXPECT_TRUE(same(host, sums));
    });
  });
}

void sweep_stream_over_bus(const numbers& input, std::uint64_t budget) {
  numbers halves = input, host(input.size());
  for (uint_& value : halves) value /= 2;
  const auto scenario = [&](trial& run) {
    std::memset(host.data(), 0, host.size() * sizeof(uint_));
    run.attempt([&] {
      us::transform(input, host.begin(), _1 / 2U,
                    us::stream_options{.budget = budget, .queue = run.queue});
      EXPECT_TRUE(same(host, halves));
    });
  };
  sweep(scenario, [] { return gpu_policy_queue(); });
}

TEST(FailingDriver, StreamedOverABus) {
  sweep_stream_over_bus(seeded_numbers(40'000), us::stream_options::smallest_budget);
}

// In two chunks. Input and output together are enough to be staged.
TEST(FailingDriver, StreamedThroughStaging) {
  sweep_stream_over_bus(seeded_numbers(bulk().size() / 2), 16 << 20);
}

TEST(FailingDriver, StreamedSortKeepsItsElements) {
  const numbers input = seeded_numbers(15'000), ordered = in_order(input);
  sweep([&](trial& run) {
    numbers host = input;
    if (run.attempt([&] { us::sort(host, in_chunks(run)); })) {
      EXPECT_TRUE(same(host, ordered));
    } else if (host != input) {
      EXPECT_TRUE(same(in_order(host), ordered));
    }
  });
}

/// The OpenCL functions that the library's headers name, if those are on this machine.
std::set<std::string> functions_in_headers() {
  std::set<std::string> names;
  std::error_code absent;
  for (const auto& file : std::filesystem::recursive_directory_iterator(LIBRARY_HEADERS, absent)) {
    const std::string text = file.is_regular_file() ? read_file(file) : "";
    for (auto at = text.find("cl"); at != std::string::npos; at = text.find("cl", at + 1)) {
      if (text[at + 2] < 'A' || text[at + 2] > 'Z') continue;
      const auto end = text.find_first_not_of(us::detail::identifier_characters, at);
      const std::string name = text.substr(at, end - at);
      if (dlsym(RTLD_DEFAULT, name.c_str()) != nullptr) names.insert(name);
    }
  }
  return names;
}

// It stands last, to count what the others have done.
TEST(FailingDriver, EveryFunctionHasFailed) {
  const std::map<std::string, long> strikes = driver_layer::strikes();
  for (const std::string& name : functions_in_headers())
    EXPECT_TRUE(strikes.contains(name)) << "add " << name << " to driver_layer.cpp";

  const testing::TestSuite& suite = *testing::UnitTest::GetInstance()->current_test_suite();
  if (suite.test_to_run_count() < suite.total_test_count()) GTEST_SKIP() << "needs all scenarios";
  long total = 0, functions = 0;
  for (const auto& [name, count] : strikes) {
    EXPECT_NE(count, 0) << "no scenario reaches " << name;
    total += std::max(count, 0L);
    functions += count > 0 ? 1 : 0;
  }
  std::printf("%ld faults injected into %ld functions, in %d sweeps\n", total, functions,
              sweeps_done());
}

}  // namespace
