#include <cctype>
#include <iostream>

#include "support/checks.hpp"
#include "support/process.hpp"

namespace {

const child_program name_default_device("name-default-device", [] {
  try {
    std::cout << us::system::default_device().name();
  } catch (const us::no_device_found& error) {
    std::cout << "no_device_found: " << error.what();
  }
});

std::string chosen_by(const std::optional<std::string>& setting) {
  return child_process(name_default_device, {{"UPSWEEP_DEVICE", setting}}).output();
}

std::string upper_case(std::string text) {
  for (char& c : text) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
  return text;
}

bool is_gpu(const us::device& device) { return (device.type() & us::device::gpu) != 0; }

TEST(DeviceChoice, ByPartOfAName) {
  const us::device device = us::system::default_device();
  const std::string name = device.name();
  EXPECT_EQ(us::system::find_device(upper_case(name.substr(1))).name(), name);
  EXPECT_EQ(us::system::find_device(upper_case(device.vendor())).vendor(), device.vendor());
  EXPECT_EQ(us::system::find_device(device.platform().name()).platform().name(),
            device.platform().name());
}

TEST(DeviceChoice, ByKindAndNumber) {
  std::size_t gpus = 0;
  std::size_t cpus = 0;
  for (const us::device& device : us::system::devices()) {
    if (is_gpu(device)) {
      EXPECT_EQ(us::system::find_device("GPU" + std::to_string(gpus++)).id(), device.id());
    } else if ((device.type() & us::device::cpu) != 0) {
      EXPECT_EQ(us::system::find_device("Cpu" + std::to_string(cpus++)).id(), device.id());
    }
  }
  EXPECT_THROW(us::system::find_device("gpu" + std::to_string(gpus)), us::no_device_found);
  EXPECT_THROW(us::system::find_device("cpu" + std::to_string(cpus)), us::no_device_found);
}

TEST(DeviceChoice, TheVariableMayHaveBlanksAndQuotes) {
  const std::string name = us::system::default_device().name();
  for (const std::string& setting :
       {upper_case(name), "  " + name + "\r\n", '"' + name + '"', " '" + name + "' "}) {
    EXPECT_EQ(chosen_by(setting), name) << setting;
  }
}

TEST(DeviceChoice, UnsetPrefersAGpu) {
  const char* const kind = std::ranges::any_of(us::system::devices(), is_gpu) ? "gpu" : "cpu";
  EXPECT_EQ(chosen_by(std::nullopt), us::system::find_device(kind).name());
  EXPECT_EQ(chosen_by(""), us::system::find_device(kind).name());
}

TEST(DeviceChoice, NoMatchSaysWhatWasAskedWhatExistsAndWhatToInstall) {
  EXPECT_TRUE(has_parts(
      chosen_by("Abacus"),
      {"no_device_found", "Abacus", us::system::default_device().name(), "pocl-opencl-icd"}));
}

TEST(DeviceChoice, NoDriverSaysWhatToInstall) {
  const temporary_folder no_drivers;
  const child_process child(name_default_device, {{"OCL_ICD_VENDORS", no_drivers.path()},
                                                  {"OCL_ICD_FILENAMES", std::nullopt},
                                                  {"UPSWEEP_DEVICE", std::nullopt}});
  EXPECT_TRUE(has_parts(child.output(), {"no_device_found", "pocl-opencl-icd"}));
}

}  // namespace
