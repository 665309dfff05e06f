// Fuzzes UPSWEEP_DEVICE on made-up machines.
#include <list>

#include "faults/driver_layer.hpp"
#include "faults/fuzzing.hpp"
#include "support/checks.hpp"
#include "support/process.hpp"

namespace {

struct mock_platform;

struct mock_device {
  const mock_platform* platform;
  std::string name, vendor, kind;
  cl_uint units, megahertz;
  cl_bool shares_memory, has_compiler;
};

struct mock_platform {
  std::string name;
  bool is_broken;
  std::list<mock_device> devices{};
};

std::list<mock_platform> mock_machine;

cl_int reply(const void* value, std::size_t bytes, void* to, std::size_t* needed) {
  if (to != nullptr) std::memcpy(to, value, bytes);
  if (needed != nullptr) *needed = bytes;
  return CL_SUCCESS;
}

template <class Id>
cl_int list_ids(auto& items, Id* ids, cl_uint* count) {
  if (count != nullptr) *count = static_cast<cl_uint>(items.size());
  for (auto& item : items) {
    if (ids != nullptr) *ids++ = reinterpret_cast<Id>(&item);
  }
  return CL_SUCCESS;
}

cl_int mock_platforms(cl_uint /*room*/, cl_platform_id* ids, cl_uint* count) {
  constexpr cl_int none_installed = -1001;
  return mock_machine.empty() ? none_installed : list_ids(mock_machine, ids, count);
}

cl_int mock_devices(cl_platform_id id, cl_device_type /*type*/, cl_uint /*room*/, cl_device_id* ids,
                    cl_uint* count) {
  auto& platform = *reinterpret_cast<mock_platform*>(id);
  if (platform.is_broken) return CL_INVALID_PLATFORM;
  return platform.devices.empty() ? CL_DEVICE_NOT_FOUND : list_ids(platform.devices, ids, count);
}

cl_int mock_platform_info(cl_platform_id id, cl_platform_info name, std::size_t /*room*/, void* to,
                          std::size_t* needed) {
  const std::string text =
      name == CL_PLATFORM_VERSION ? "OpenCL 1.2 mock" : reinterpret_cast<mock_platform*>(id)->name;
  return reply(text.c_str(), text.size() + 1, to, needed);
}

cl_int mock_device_info(cl_device_id id, cl_device_info name, std::size_t /*room*/, void* to,
                        std::size_t* needed) {
  const auto& device = *reinterpret_cast<mock_device*>(id);
  const auto value = [&](const auto& held) { return reply(&held, sizeof(held), to, needed); };
  const auto text = [&](const std::string& held) {
    return reply(held.c_str(), held.size() + 1, to, needed);
  };
  switch (name) {
    case CL_DEVICE_NAME:
      return text(device.name);
    case CL_DEVICE_VENDOR:
      return text(device.vendor);
    case CL_DEVICE_VERSION:
      return text("OpenCL 3.0 mock");
    case CL_DEVICE_PROFILE:
      return text("FULL_PROFILE");
    case CL_DEVICE_AVAILABLE:
    case CL_DEVICE_ENDIAN_LITTLE:
      return value(cl_bool{CL_TRUE});
    case CL_DEVICE_COMPILER_AVAILABLE:
      return value(device.has_compiler);
    case CL_DEVICE_PLATFORM:
      return value(reinterpret_cast<std::uintptr_t>(device.platform));
    case CL_DEVICE_MAX_COMPUTE_UNITS:
      return value(device.units);
    case CL_DEVICE_MAX_CLOCK_FREQUENCY:
      return value(device.megahertz);
    case CL_DEVICE_HOST_UNIFIED_MEMORY:
      return value(device.shares_memory);
    case CL_DEVICE_TYPE:
      return value(cl_device_type{device.kind == "gpu"   ? us::device::gpu
                                  : device.kind == "cpu" ? us::device::cpu
                                                         : us::device::accelerator} |
                   (device.units % 2 == 0 ? CL_DEVICE_TYPE_DEFAULT : 0));
    default:
      return CL_INVALID_VALUE;
  }
}

cl_int mock_reference(cl_device_id /*device*/) { return CL_SUCCESS; }

/// Fills `mock_machine`, and returns the devices whose drivers work.
std::vector<const mock_device*> make_machine(text_dice& random) {
  std::vector<const mock_device*> usable;
  mock_machine.clear();
  for (std::size_t platforms = random.below(4); platforms > 0; --platforms) {
    mock_platform& platform = mock_machine.emplace_back(mock_platform{
        random.pick({"Acme CUDA", "Portable Language", "Orbit(R) OpenCL", "Gpu Works", ""}),
        random.one_in(6)});
    for (std::size_t devices = random.below(random.one_in(30) ? 14 : 4); devices > 0; --devices) {
      platform.devices.push_back(
          {&platform,
           random.pick({"Acme H100 80GB", "Acme H10", "  Orbit(R) CPU @ 2.20GHz", "cpu-haswell",
                        "gfx1030:xnack-", "Caf\xC3\xA9 $0 GPU 1", "M2", ""}),
           random.pick({"Acme Corporation", "Orbit, Inc.", "0x1027f00"}),
           random.pick({"gpu", "gpu", "cpu", "accelerator"}),
           random.pick<cl_uint>({1, 8, 131, 132, 1U << 31}), random.pick<cl_uint>({0, 900, 1980}),
           random.pick<cl_bool>({CL_FALSE, CL_TRUE}), !random.one_in(8)});
      if (!platform.is_broken) usable.push_back(&platform.devices.back());
    }
  }
  return usable;
}

/// The order that doc/runtime.md gives.
auto rank_of(const mock_device* device) {
  const int tier = device->kind == "gpu" ? (device->shares_memory == CL_TRUE ? 2 : 3)
                                         : (device->kind == "cpu" ? 1 : 0);
  return std::tuple(device->has_compiler, tier, std::uint64_t{device->units} * device->megahertz);
}

/// A setting, and the devices that it is meant to describe.
struct wish {
  std::string text;
  std::vector<const mock_device*> meant;
};

wish wish_by_kind(text_dice& random, std::vector<const mock_device*> devices) {
  const std::string kind = random.pick({"gpu", "cpu", "accelerator"});
  std::erase_if(devices, [&](const mock_device* each) { return each->kind != kind; });
  if (random.one_in(2)) return {kind, devices};
  const std::size_t position = random.one_in(20) ? SIZE_MAX : random.below(devices.size() + 1);
  return {kind + random.pick({"", " ", ":", "0"}) + std::to_string(position),
          position < devices.size() ? std::vector{devices[position]} : decltype(devices)()};
}

std::string full_name(const mock_device& device) {
  return device.name + " (" + device.vendor + "; " + device.platform->name + ")";
}

/// A part of a device's line in the list of devices, or any other text.
wish wish_by_name(text_dice& random, std::vector<const mock_device*> devices) {
  std::string text = devices.empty() ? "acme" : full_name(*devices[random.below(devices.size())]);
  if (!random.one_in(4)) text = text.substr(random.below(text.size()), 1 + random.below(12));
  if (random.one_in(3)) text = random.damaged(text);
  text = us::detail::trim(std::string(text.c_str()), " \t\r\n\"'");
  const std::string lower = us::detail::lower_case(text);
  if (lower.starts_with("gpu") || lower.starts_with("cpu") || lower.starts_with(':'))
    return wish_by_kind(random, devices);
  std::erase_if(devices, [&](const mock_device* each) {
    return strcasestr(full_name(*each).c_str(), text.c_str()) == nullptr;
  });
  return {text, devices};
}

TEST(DeviceSelector, GivesTheStrongestMatchOrListsTheDevices) {
  const driver_layer::stand_in mocks[] = {
      {"clGetPlatformIDs", mock_platforms},      {"clGetDeviceIDs", mock_devices},
      {"clGetPlatformInfo", mock_platform_info}, {"clGetDeviceInfo", mock_device_info},
      {"clRetainDevice", mock_reference},        {"clReleaseDevice", mock_reference}};
  std::size_t matched = 0, unmatched = 0;
  fuzz(1, [&](text_dice& random) {
    const std::vector<const mock_device*> devices = make_machine(random);
    const auto [text, meant] = random.one_in(10)  ? wish{"", devices}
                               : random.one_in(2) ? wish_by_kind(random, devices)
                                                  : wish_by_name(random, devices);
    const std::string around = random.pick({"", "", " ", "\"", "'", "\r\n"});
    const std::string value = around + random.in_any_case(text) + around;
    SCOPED_TRACE(value);
    const scoped_environment given(environment{{"UPSWEEP_DEVICE", value}});
    const auto choose = [] {
      return static_cast<const void*>(
          us::system::find_device(us::detail::setting("UPSWEEP_DEVICE")).id());
    };
    ++(meant.empty() ? unmatched : matched);
    if (!meant.empty()) {
      EXPECT_EQ(choose(), *std::ranges::max_element(meant, {}, rank_of));
      return;
    }
    std::vector<std::string> parts{"there is no OpenCL device"};
    for (const mock_device* each : devices) parts.push_back(full_name(*each));
    if (std::ranges::any_of(mock_machine, &mock_platform::is_broken))
      parts.emplace_back("CL_INVALID_PLATFORM");
    EXPECT_TRUE(throws<us::no_device_found>(choose, parts));
  });
  EXPECT_TRUE(matched > 0 && unmatched > 0);
}

}  // namespace
