// Has Clang check the kernels that other devices would get. The runtimes at hand accept more than
// OpenCL C 1.2, all have 64-bit addresses, and none sees the inline PTX.
#include <cstdlib>
#include <set>

#include "spec/pose.hpp"
#include "support/checks.hpp"
#include "support/process.hpp"

namespace {

/// Every skeleton generates its kernels, and then fails to launch the first.
void generate_all(const us::command_queue& queue) {
  constexpr std::size_t n = 1 << 20;
  us::vector<int> x(n, queue), y(n, queue), z(2 * n, queue), offsets({0, 1, 2}, queue);
  us::vector<float> reals(n, queue);
  const us::nd::view matrix(x.begin(), {1024, 1024}), other(y.begin(), {1024, 1024});
  const std::function<void()> calls[] = {
      [&] { us::fill(x, 7); },
      [&] { us::reduce(reals); },
      [&] { us::variance(reals); },
      [&] { us::accumulate(x, 0, _1 - _2); },
      [&] { us::minmax_element(x); },
      [&] { us::find(x, 7); },
      [&] { us::lower_bound(x, 7); },
      [&] { us::inclusive_scan(x, y.begin()); },
      [&] { us::remove(x, 7); },
      [&] { us::set_union(x, y.begin(), y.end(), z.begin()); },
      [&] { us::segmented_reduce(x.begin(), offsets.begin(), offsets.end(), y.begin(), 0); },
      [&] { us::histogram(x, 100, 0, 100, y.begin()); },
      [&] { us::sort(reals); },
      [&] { us::segmented_sort(x, offsets.begin(), offsets.end(), _1 - _2 < 0); },
      [&] { us::nth_element(x.begin(), x.begin() + 9, x.end()); },
      [&] { us::nd::inclusive_scan(matrix, 0, other); },
      [&] { us::nd::transform(matrix.transposed(), other, -_1); }};
  for (const auto& call : calls) EXPECT_TRUE(throws<us::opencl_error>(call, {"clSetKernelArg"}));
}

class KernelLanguage : public testing::Test {
 protected:
  void SetUp() override {
    if (std::system("clang --version >/dev/null 2>&1") != 0) GTEST_SKIP() << "there is no clang";
    posing.only_kernel = us::kernel::create_with_source("kernel void idle() {}", "idle",
                                                        us::system::default_context());
    posing.answer(CL_PLATFORM_NAME, "Another");
    posing.answer(CL_DEVICE_NAME, "Another");
    posing.answer(CL_DEVICE_LOCAL_MEM_SIZE, cl_ulong{32} << 10);
  }

  void expect_accepted(const char* policy, const std::string& options, std::size_t kinds) {
    const temporary_folder dumps;
    const scoped_environment settings(
        {{"UPSWEEP_DUMP_DIR", dumps.path()}, {"UPSWEEP_POLICY", policy}, {"UPSWEEP_CARRY", {}}});
    const us::context owner(device);  // its cache gets programs that were never built
    generate_all(us::command_queue(owner, device));
    us::release(owner);

    std::set<std::string> names;
    for (const auto& file : std::filesystem::directory_iterator(dumps.path())) {
      const std::string name = file.path().filename();
      names.insert(name.substr(0, name.find('-')));
    }
    EXPECT_EQ(names.size(), kinds) << testing::PrintToString(names);
    const std::string command = "cd '" + dumps.path().string() +
                                "' && clang -x cl -cl-std=CL1.2 -fsyntax-only " + options + " *.cl";
    EXPECT_EQ(std::system(command.c_str()), 0);
  }

  static constexpr const char* strict = "-target spir -Wno-everything -Werror=pedantic";
  const us::device device = us::system::default_queue().get_device();
  pose posing;
};

TEST_F(KernelLanguage, TheGpuPolicyIsPlainOpenclC) { expect_accepted("gpu", strict, 23); }

TEST_F(KernelLanguage, TheCpuPolicyIsPlainOpenclC) { expect_accepted("cpu", strict, 19); }

TEST_F(KernelLanguage, NvidiasFormsCompile) {
  posing.as_nvidia(7, 64);
  expect_accepted("gpu", "-target nvptx64-nvidia-nvcl -march=sm_70 -Dasm=__asm__ -w", 22);
}

}  // namespace
