// The tuning that a device gets until it has one of its own.
#pragma once

#include <upsweep/core/settings.hpp>
#include <upsweep/tuning/device_traits.hpp>
#include <upsweep/tuning/tuning.hpp>

namespace upsweep {
namespace detail {

inline constexpr tuning cpu_tuning{.serial = true,
                                   .single_pass = true,
                                   .vendor_code = true,
                                   .map = {1, 128 << 10, 8},
                                   .reduce = {1, 256 << 10, 4},
                                   .scan = {1, 128 << 10, 1},
                                   .heavy_scan = {1, 128 << 10, 1},
                                   .segmented_scan = {1, 128 << 10, 1},
                                   .find = {1, 128 << 10, 1},
                                   .extremum = {1, 32 << 10, 4},
                                   .compact = {1, 128 << 10, 1},
                                   .reduce_by_key = {1, 256 << 10, 1},
                                   .merge = {1, 256 << 10, 8},
                                   .set_operation = {1, 128 << 10, 1},
                                   .segmented_reduce = {1, 128 << 10, 8},
                                   .radix_sort = {1, 256 << 10, 1},
                                   .wide_radix_sort = {1, 256 << 10, 1},
                                   .tile_sort = {1, 128 << 10, 8},
                                   .wide_merge_sort = {1, 128 << 10, 8},
                                   .short_sort = {1, 128 << 10, 8},
                                   .select = {1, 128 << 10, 1},
                                   .histogram = {1, 128 << 10, 1},
                                   .axis_reduce = {1, 256 << 10, 1},
                                   .axis_scan = {1, 256 << 10, 1}};

inline constexpr tuning nvidia_tuning{.serial = false,
                                      .single_pass = true,
                                      .vendor_code = true,
                                      .map = {256, 16, 1 << 16},
                                      .reduce = {512, 64, 12},
                                      .scan = {128, 256, 4},
                                      .heavy_scan = {256, 192, 4},
                                      .segmented_scan = {256, 128, 4},
                                      .find = {512, 32, 4},
                                      .extremum = {512, 128, 2},
                                      .compact = {256, 128, 4},
                                      .reduce_by_key = {128, 256, 4},
                                      .merge = {256, 60, 8},
                                      .set_operation = {128, 124, 8},
                                      .segmented_reduce = {128, 64, 8},
                                      .radix_sort = {512, 128, 2},
                                      .wide_radix_sort = {512, 256, 1},
                                      .tile_sort = {256, 76, 5},
                                      .wide_merge_sort = {256, 152, 3},
                                      .short_sort = {512, 36, 2},
                                      .select = {512, 64, 2},
                                      .histogram = {512, 128, 2},
                                      .axis_reduce = {128, 256, 4},
                                      .axis_scan = {128, 256, 4}};

/// For a GPU that has not been measured, from what its vendor advises: the size of a group, the
/// bytes that fit an item's registers, and the groups that fill a compute unit.
constexpr tuning advised_tuning(std::size_t group, std::size_t bytes, std::size_t groups) {
  const std::size_t odd_words =
      bytes * 3 / 4 - 4;  // so that merging items start in different banks
  const std::size_t ranking = std::min<std::size_t>(2 * group, 256);
  const tile_policy usual{group, bytes, groups};
  const tile_policy merging{group, odd_words, groups};
  const tile_policy roomy{group, bytes, (groups + 1) / 2};
  const tile_policy sorting{group, odd_words, roomy.groups_per_unit};
  const tile_policy counting{ranking, bytes, (groups + 3) / 4};
  return {.serial = false,
          .single_pass = false,
          .vendor_code = true,
          .map = {group, 32, 1 << 16},
          .reduce = usual,
          .scan = usual,
          .heavy_scan = usual,
          .segmented_scan = usual,
          .find = usual,
          .extremum = usual,
          .compact = usual,
          .reduce_by_key = usual,
          .merge = merging,
          .set_operation = merging,
          .segmented_reduce = usual,
          .radix_sort = counting,
          .wide_radix_sort = {ranking, 2 * bytes, counting.groups_per_unit},
          .tile_sort = sorting,
          .wide_merge_sort = sorting,
          .short_sort = {ranking, 12, 1},
          .select = roomy,
          .histogram = counting,
          .axis_reduce = roomy,
          .axis_scan = roomy};
}

struct tuning_with_origin {
  tuning values;
  std::string origin;
};

/// By architecture, then by vendor. doc/tuning.md gives the reasons for the unmeasured values.
UPSWEEP_COLD inline tuning_with_origin table_for(const device_traits& traits, bool serial) {
  if (serial) return {cpu_tuning, "built in for CPUs"};
  if (traits.has_ptx) return {nvidia_tuning, "built in for NVIDIA GPUs, measured on Hopper"};
  const auto unmeasured = [](const char* kind, const tuning& values) -> tuning_with_origin {
    return {values, format("built in for $0, unmeasured", {kind})};
  };
  const std::string& vendor = traits.gpu_vendor;
  if (vendor.starts_with("advanced micro") || vendor.starts_with("amd")) {
    return unmeasured("AMD GPUs", advised_tuning(256, 64, 8));
  }
  if (vendor.starts_with("intel")) return unmeasured("Intel GPUs", advised_tuning(256, 64, 2));
  if (vendor.starts_with("apple")) return unmeasured("Apple GPUs", advised_tuning(256, 64, 12));
  if (vendor.starts_with("arm")) return unmeasured("Arm GPUs", advised_tuning(64, 32, 16));
  return unmeasured("any device", advised_tuning(128, 64, 16));
}

inline constexpr std::string_view collective_names[] = {"portable", "sub-group", "work-group"};

UPSWEEP_COLD inline tuning_with_origin built_in_tuning(const device_traits& traits) {
  constexpr std::string_view policies[] = {"gpu", "cpu"};
  constexpr std::string_view carries[] = {"two-pass", "single-pass"};
  tuning_with_origin chosen =
      table_for(traits, chosen_setting("UPSWEEP_POLICY", policies, traits.is_native_cpu) != 0);
  chosen.values.single_pass =
      chosen_setting("UPSWEEP_CARRY", carries, traits.groups_can_wait()) != 0;
  // An integrated GPU has no bus to stage for.
  if (traits.shares_host_memory && !traits.is_native_cpu) chosen.values.transfer_threads = 1;
  return chosen;
}

inline bool can_use(const device_traits& traits, const tuning& tuned, collective_form form) {
  if (form == collective_form::portable) return true;
  if (tuned.serial || traits.has_ptx) return false;
  return form == collective_form::sub_group ? traits.has_shuffles : traits.has_group_functions;
}

}  // namespace detail

/// The library's own values for a device, after `UPSWEEP_POLICY` and `UPSWEEP_CARRY`.
inline tuning built_in_tuning(const device& target) {
  return detail::built_in_tuning(detail::device_traits(target)).values;
}

/// The forms that the device offers under its policy, without those known to be wrong there.
inline std::vector<collective_form> usable_collectives(const device& target) {
  const detail::device_traits traits(target);
  const tuning tuned = detail::built_in_tuning(traits).values;
  std::vector<collective_form> forms{collective_form::portable};
  for (const collective_form form : {collective_form::sub_group, collective_form::work_group}) {
    if (detail::can_use(traits, tuned, form)) forms.push_back(form);
  }
  return forms;
}

/// The form's name in a tuning file.
inline std::string to_string(collective_form form) {
  return std::string(detail::collective_names[static_cast<std::size_t>(form)]);
}

}  // namespace upsweep
