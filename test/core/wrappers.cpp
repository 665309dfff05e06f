// The wrappers of OpenCL's objects, and kernels of the user's own.
#include "support/checks.hpp"
#include "support/process.hpp"

namespace {

constexpr const char* add_source =
    UPSWEEP_STRINGIZE_SOURCE(kernel void add(global int* x, int step, local int* held) {
      held[get_local_id(0)] = step * SCALE;
      x[get_global_id(0)] += held[get_local_id(0)];
    });

us::program add_program(const std::string& options = "-DSCALE=1") {
  return us::program::build_with_source(add_source, us::system::default_context(), options);
}

void launch_add(const us::program& program, const us::vector<int>& x, int step) {
  us::kernel add(program, "add");
  add.set_args(x, step, us::local_buffer<int>(1));
  second_queue().enqueue_1d_range_kernel(add, 0, x.size(), 1);
}

/// `raw` is an object that nothing else is using.
template <class Wrapper, class Raw>
void expect_counts_references(Raw raw, cl_uint count_name) {
  const Wrapper probe(raw);
  const auto count = [&] { return probe.template get_info<cl_uint>(count_name); };
  const cl_uint before = count();
  {
    Wrapper borrowed(raw);
    const Wrapper copy = borrowed;
    const Wrapper moved = std::move(borrowed);
    EXPECT_EQ(copy.get(), raw);
    EXPECT_EQ(moved.get(), raw);
    EXPECT_GT(count(), before);
  }
  EXPECT_EQ(count(), before);
  us::detail::handle_traits<Raw>::retain(raw);
  EXPECT_EQ(Wrapper(raw, false).get(), raw);
  EXPECT_EQ(count(), before);
}

TEST(Wrappers, CountReferences) {
  const us::context context(us::system::default_device());
  expect_counts_references<us::context>(context.get(), CL_CONTEXT_REFERENCE_COUNT);
  expect_counts_references<us::command_queue>(new_queue().get(), CL_QUEUE_REFERENCE_COUNT);
  expect_counts_references<us::buffer>(us::buffer(context, 4).get(), CL_MEM_REFERENCE_COUNT);
  const us::user_event event(context);
  expect_counts_references<us::event>(event.get(), CL_EVENT_REFERENCE_COUNT);
  event.set_status(us::event::complete);  // NVIDIA's driver waits for it when the context goes
  expect_counts_references<us::program>(us::program::create_with_source(add_source, context).get(),
                                        CL_PROGRAM_REFERENCE_COUNT);
  expect_counts_references<us::kernel>(add_program().create_kernel("add").get(),
                                       CL_KERNEL_REFERENCE_COUNT);
}

TEST(Wrappers, TheDefaultsBelongTogether) {
  const us::device device = us::system::default_device();
  EXPECT_EQ(us::system::default_queue().get_device().id(), device.id());
  EXPECT_EQ(us::system::default_context().get_device().id(), device.id());
  EXPECT_EQ(std::ranges::count(us::system::platforms(), device.platform()), 1);
  EXPECT_EQ(std::ranges::count(us::system::devices(), device.id(), &us::device::id), 1);
  EXPECT_TRUE(device.check_version(1, 2));
  EXPECT_FALSE(device.check_version(9, 0));
  for (const std::string& name : device.extensions()) EXPECT_TRUE(device.supports_extension(name));
  EXPECT_FALSE(device.supports_extension("cl_khr"));
}

TEST(Wrappers, OwnKernelsMixWithAlgorithms) {
  us::vector<int> x(4);
  us::iota(x, 0);
  EXPECT_EQ(cost_of([&] { launch_add(add_program(), x, 10); }).kernel_launches, 1U);
  EXPECT_EQ(us::reduce(x), 46);
}

TEST(Wrappers, OwnProgramsAreCachedBySourceAndOptions) {
  const us::vector<int> x(1);
  EXPECT_EQ(cost_of([&] { launch_add(add_program("-DSCALE=20"), x, 1); }).source_builds, 1U);
  EXPECT_EQ(cost_of([&] { launch_add(add_program("-DSCALE=20"), x, 1); }).source_builds, 0U);
  EXPECT_EQ(cost_of([&] { launch_add(add_program("-DSCALE=300"), x, 1); }).source_builds, 1U);
  EXPECT_EQ(x[0], 340);
}

TEST(Wrappers, ProgramsComeFromFilesAndBinaries) {
  const us::context context = us::system::default_context();
  const temporary_folder folder;
  write_file(folder / "add.cl", std::string("\xEF\xBB\xBF") + add_source);
  const auto from_file =
      us::program::build_with_source_file(folder / "add.cl", context, "-DSCALE=1");
  auto from_binary = us::program::create_with_binary(from_file.binary(), context);
  from_binary.build();
  const us::vector<int> x(1);
  launch_add(from_binary, x, 5);
  EXPECT_EQ(x[0], 5);
  EXPECT_TRUE(throws<us::invalid_argument>(
      [&] { us::program::create_with_source_file(folder / "none.cl", context); }, {"none.cl"}));
  write_file(folder / "wide.cl", std::string("\xFF\xFEk\0e\0", 6));
  EXPECT_TRUE(throws<us::invalid_argument>(
      [&] { us::program::create_with_source_file(folder / "wide.cl", context); }, {"UTF-16"}));
}

TEST(Wrappers, BuffersAreFilledCopiedAndMapped) {
  const us::command_queue& queue = second_queue();
  const us::buffer from(queue.get_context(), 16);
  const us::buffer to(queue.get_context(), 8);
  const int values[] = {7, 8};
  queue.enqueue_fill_buffer(from, values, 4, 0, 16);
  queue.enqueue_write_buffer(from, 12, 4, values + 1);
  queue.enqueue_copy_buffer(from, to, 8, 0, 8);
  void* const mapped = queue.enqueue_map_buffer(to, us::command_queue::map_read, 0, to.size());
  EXPECT_EQ(std::memcmp(mapped, values, sizeof(values)), 0);
  queue.enqueue_unmap_buffer(to, mapped).wait();
}

TEST(Wrappers, ASubBufferOverlapsItsParent) {
  const auto values = random_values<int>(several_tiles(4));
  us::vector<int> x(values);
  const std::size_t skipped = 1024;
  const std::size_t count = x.size() - skipped;
  const us::buffer tail = x.get_buffer().create_subbuffer(
      us::buffer::read_write, skipped * sizeof(int), count * sizeof(int));
  const auto out = us::make_buffer_iterator<int>(tail);
  us::copy(x.begin(), x.begin() + count, out);
  EXPECT_TRUE(begins(us::to_host(out, out + count), values));
}

TEST(Wrappers, EventsHoldCommandsBack) {
  const us::command_queue queue = new_queue(us::command_queue::enable_profiling);
  const us::vector<int> x({5}, queue);
  const us::user_event gate(queue.get_context());
  int read = 0;
  const us::event done =
      queue.enqueue_read_buffer_async(x.get_buffer(), 0, sizeof(int), &read, gate);
  queue.flush();
  EXPECT_GT(done.status(), us::event::complete);
  gate.set_status(us::event::complete);
  us::wait_list{gate, done}.wait();
  EXPECT_EQ(read, 5);
  EXPECT_EQ(done.get_command_type(), cl_command_type{CL_COMMAND_READ_BUFFER});
  EXPECT_GE(done.duration<std::chrono::nanoseconds>().count(), 0);
}

TEST(Wrappers, ErrorsNameTheCallAndTheCode) {
  EXPECT_TRUE(throws<us::opencl_error>([] { return us::buffer(us::system::default_context(), 0); },
                                       {"clCreateBuffer", "CL_INVALID_BUFFER_SIZE"}));
  EXPECT_TRUE(throws<us::out_of_memory>(
      [] { return us::buffer(us::system::default_context(), std::size_t{1} << 50); },
      {"1125899906842624 bytes", "limit"}));
  EXPECT_TRUE(
      throws<us::opencl_error>([] { add_program().create_kernel("sub"); }, {"\"sub\"", "add"}));
  EXPECT_TRUE(throws<us::invalid_argument>([] { us::command_queue().finish(); },
                                           {"command_queue", "empty"}));
}

TEST(Wrappers, AnErrorInAHeaderDoesNotCiteTheSource) {
  const std::string log = "error: /include/types.h:1:5: bad\nerror: input.cl:2:1: worse";
  EXPECT_EQ(us::detail::cited_lines(log, "one\ntwo\n"), "  input.cl:2: two\n");
}

TEST(Wrappers, AFailedBuildShowsItsLineAndKeepsItsLog) {
  auto program = us::program::create_with_source(
      "kernel void k(global int* x) {\n  *x = missing;\n}", us::system::default_context());
  EXPECT_TRUE(throws<us::build_error>([&] { program.build(); }, {":2: *x = missing;"}));
  EXPECT_TRUE(has_parts(program.build_log(), {"missing"}));
}

}  // namespace
