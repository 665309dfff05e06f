// What calls cost, and the programs that they generate.
#include "support/checks.hpp"
#include "support/process.hpp"

namespace {

TEST(ProgramCache, NewScalarsSizesAndOffsetsBuildNothing) {
  us::vector<int> x(2100);
  const auto call = [&](int i) {
    const auto first = x.begin() + i;
    const auto last = first + i + 1;
    us::fill(first, last, i);
    us::transform(first, last, first, _1 * -1 + (i + 1));
    us::exclusive_scan(first, last, first, i);
    ASSERT_EQ(us::reduce(first, last, i), i + (i + 1) * i * 3 / 2);
  };
  call(0);
  const auto cost = cost_of([&] {
    for (int i = 1; i <= 1000; ++i) call(i);
  });
  EXPECT_EQ(cost.source_builds + cost.binary_loads, 0U);
  EXPECT_GE(cost.kernel_launches, 4000U);
}

TEST(ProgramCache, TheQueuesOfAContextShareTheirPrograms) {
  us::vector<int> x(10);
  const auto call = [&](const us::command_queue& queue) {
    return cost_of([&] { us::transform(x, x.begin(), ~(_1 ^ 5), queue); });
  };
  const auto first = call(new_queue());
  const auto second = call(new_queue());
  EXPECT_EQ(first.source_builds, 1U);
  EXPECT_EQ(second.source_builds, 0U);
  EXPECT_EQ(first.kernel_launches, 1U);
  EXPECT_EQ(second.kernel_launches, 1U);
}

TEST(ProgramCache, AChangedIncludeIsSeen) {
  const temporary_folder folder;
  const us::vector<int> x(1);
  for (const int value : {1, 2}) {
    write_file(folder / "value.h", "#define VALUE " + std::to_string(value) + '\n');
    us::kernel set(us::program::build_with_source(
                       "#include \"value.h\"\nkernel void set(global int* x) { *x = VALUE; }",
                       us::system::default_context(), "-I " + folder.path().string()),
                   "set");
    set.set_args(x);
    x.get_queue().enqueue_task(set);
    EXPECT_EQ(x[0], value);
  }
}

TEST(ProgramCache, DumpsBuildOnTheirOwn) {
  const temporary_folder folder;
  {
    const scoped_environment dumping({{"UPSWEEP_DUMP_DIR", folder / "new/dumps"}});
    us::vector<affine> x(3, affine{1, 1}, new_queue());
    us::fill(x, affine{1, 987'654'321});
    us::inclusive_scan(x, x.begin(), chain<affine>::on_device());
    us::reduce(x, affine{1, 0}, chain<affine>::on_device());
  }
  int dumps = 0;
  for (const auto& file : std::filesystem::directory_iterator(folder / "new/dumps")) {
    const std::string name = file.path().filename();
    const auto program =
        us::program::build_with_source_file(file.path(), us::system::default_context(), "-w");
    EXPECT_EQ(program.create_kernel(name.substr(0, name.find('-'))).get_context().get(),
              us::system::default_context().get());
    EXPECT_FALSE(has_parts(program.source(), {"987654321"})) << "a value became source text";
    ++dumps;
  }
  EXPECT_EQ(dumps, 3);
}

TEST(ProgramCache, AnUnwritableDumpFolderIsAnError) {
  const temporary_folder folder;
  write_file(folder / "file", "");
  const scoped_environment dumping({{"UPSWEEP_DUMP_DIR", folder / "file/dumps"}});
  us::vector<int> x(1, new_queue());
  EXPECT_TRUE(throws<us::invalid_argument>([&] { us::iota(x, 0); }, {"UPSWEEP_DUMP_DIR"}));
}

}  // namespace
