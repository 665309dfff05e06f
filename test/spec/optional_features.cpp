// Devices that conform to OpenCL, and lack something that it leaves optional.
#include "spec/pose.hpp"
#include "support/checks.hpp"
#include "support/process.hpp"

namespace {

struct lack {
  cl_uint query;
  const char* text;  ///< The answer, or null for CL_FALSE.
  const char* named_as;
};

constexpr lack lacks[] = {{CL_DEVICE_VERSION, "OpenCL 1.1 Mesa 22.3", "OpenCL 1.2"},
                          {CL_DEVICE_AVAILABLE, nullptr, "available"},
                          {CL_DEVICE_COMPILER_AVAILABLE, nullptr, "compiler"},
                          {CL_DEVICE_ENDIAN_LITTLE, nullptr, "little-endian"},
                          {CL_DEVICE_PROFILE, "EMBEDDED_PROFILE", "64-bit integers"}};

TEST(OptionalFeatures, ADeviceThatLacksOneIsRefusedByNameAndChosenLast) {
  const us::device device = us::system::default_device();
  const auto usual_strength = us::detail::strength(device);
  for (const lack& each : lacks) {
    SCOPED_TRACE(each.named_as);
    us::vector<int> x({1, 2, 3}, new_queue());
    pose posing;
    posing.answer(CL_DEVICE_EXTENSIONS, "");
    if (each.text != nullptr) {
      posing.answer(each.query, each.text);
    } else {
      posing.answer(each.query, cl_bool{CL_FALSE});
    }
    EXPECT_TRUE(throws<us::unsupported>([&] { us::fill(x, 7); }, {device.name(), each.named_as}));
    EXPECT_TRUE(holds(x, {1, 2, 3}));
    EXPECT_LT(us::detail::strength(device), usual_strength);
  }
}

TEST(OptionalFeatures, AnEmbeddedDeviceWith64BitIntegersRuns) {
  us::vector<int> x({1, 2, 3}, new_queue());
  pose posing;
  posing.answer(CL_DEVICE_PROFILE, "EMBEDDED_PROFILE");
  posing.answer(CL_DEVICE_EXTENSIONS, "cl_khr_byte_addressable_store cles_khr_int64");
  us::fill(x, 7);
  EXPECT_TRUE(holds(x, {7, 7, 7}));
}

TEST(OptionalFeatures, APlatformBefore12IsNotListed) {
  pose posing;
  posing.answer(CL_PLATFORM_VERSION, "OpenCL 1.1 Mesa 22.3");
  EXPECT_TRUE(throws<us::no_device_found>([] { us::system::find_device(""); }, {"OpenCL 1.2"}));
}

TEST(OptionalFeatures, PtxNeedsVoltaAnd64BitAddresses) {
  const auto has_ptx = [](cl_uint generation, cl_uint address_bits) {
    const us::device device = us::system::default_device();
    pose posing;
    posing.as_nvidia(generation, address_bits);
    return us::detail::device_traits(device).has_ptx;
  };
  EXPECT_TRUE(has_ptx(7, 64));
  EXPECT_FALSE(has_ptx(6, 64));
  EXPECT_FALSE(has_ptx(9, 32));
}

TEST(OptionalFeatures, TheQueryForHalfPrecisionHasItsType) {
  constexpr cl_device_info half_fp_config = 0x1033;
  const us::device device = us::system::default_device();
  pose posing;
  posing.answer(half_fp_config, cl_device_fp_config{CL_FP_INF_NAN});
  EXPECT_EQ(device.get_info<half_fp_config>(), CL_FP_INF_NAN);
}

// The merger is built after the sorter, whose tiles it must match.
TEST(OptionalFeatures, AKernelThatAllowsOnlySmallGroupsGetsThem) {
  const scoped_environment forced(environment{{"UPSWEEP_POLICY", "gpu"}});
  const us::command_queue queue = new_queue();
  const auto work = us::detail::workspace::of(queue.state());
  constexpr std::size_t limit = 24;
  if (work->traits.is_nvidia || work->traits.largest_group <= limit)
    GTEST_SKIP() << "the library does not ask this device, or its groups are small already";

  pose posing;
  posing.group_limits["sort_merge"] = limit;
  auto values = random_values<int>(5003);
  us::vector<int> x(values, queue);
  // As a comparison of two keys, it would be sorted by radix.
  const auto by_low_byte = [](auto a, auto b) { return (a & 255) - (b & 255) < 0; };
  us::stable_sort(x, by_low_byte);
  std::ranges::stable_sort(values, by_low_byte);
  EXPECT_TRUE(holds(x, values));

  std::size_t largest = 0;
  for (const auto& bucket : work->kernels) {
    for (const us::detail::compiled_kernel& each : bucket) {
      if (each.object.name() == "sort_merge") largest = std::max(largest, each.shape.group_size);
    }
  }
  EXPECT_EQ(largest, 16U);
  EXPECT_EQ(cost_of([&] { us::stable_sort(x, by_low_byte); }).source_builds, 0U);
}

}  // namespace
