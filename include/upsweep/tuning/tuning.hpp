// The values that fit the skeletons to a device.
#pragma once

#include <algorithm>
#include <upsweep/core/settings.hpp>
#include <upsweep/tuning/device_traits.hpp>

namespace upsweep {

/// How a skeleton cuts up its range. Values that exceed a device's limits are lowered to fit.
struct tile_policy {
  std::size_t group_size;       ///< Work-items in a group. The CPU policy always has one.
  std::size_t item_bytes;       ///< What each work-item takes of a tile.
  std::size_t groups_per_unit;  ///< The most groups for each compute unit, where they loop.
};

struct tuning {
  /// The CPU policy: one work-item runs through a cache-sized tile in wide vectors. Otherwise, the
  /// GPU policy: a work-group shares a tile.
  bool serial;
  /// Groups hand totals on within one launch. Otherwise a first launch finds them for a second.
  bool single_pass;
  /// Allows inline PTX and Clang's built-ins where the device has them.
  bool vendor_code;
  tile_policy map;
  tile_policy reduce;
  tile_policy scan;
  /// For scans that look back slowly for their bytes: sums of floats, bytes, and large types.
  tile_policy heavy_scan;
  tile_policy segmented_scan;
  tile_policy find;
  tile_policy extremum;
  tile_policy compact;  ///< Selection and partition.
  tile_policy reduce_by_key;
  tile_policy merge;
  tile_policy set_operation;
  tile_policy segmented_reduce;
  tile_policy radix_sort;       ///< A pass by one digit.
  tile_policy wide_radix_sort;  ///< The same on a GPU, for items of more than 4 bytes.
  tile_policy tile_sort;        ///< What one group sorts by itself.
  tile_policy wide_merge_sort;  ///< The same without segments, for items of more than 4 bytes.
  tile_policy short_sort;       ///< The same in a short range, where more work-items finish sooner.
  tile_policy select;           ///< `nth_element`, `top_k` and their kin.
  tile_policy histogram;
  tile_policy axis_reduce;  ///< Along an axis of a view, for extrema too.
  tile_policy axis_scan;
  /// The most host threads that stage a large copy of pageable memory, under the GPU policy.
  std::size_t transfer_threads = 12;
};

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
                                      .heavy_scan = {256, 256, 4},
                                      .segmented_scan = {256, 128, 4},
                                      .find = {512, 64, 4},
                                      .extremum = {512, 128, 2},
                                      .compact = {256, 128, 4},
                                      .reduce_by_key = {128, 256, 4},
                                      .merge = {256, 60, 8},
                                      .set_operation = {256, 92, 8},
                                      .segmented_reduce = {128, 64, 8},
                                      .radix_sort = {512, 128, 2},
                                      .wide_radix_sort = {512, 256, 1},
                                      .tile_sort = {256, 76, 5},
                                      .wide_merge_sort = {256, 152, 3},
                                      .short_sort = {512, 36, 2},
                                      .select = {512, 64, 4},
                                      .histogram = {512, 128, 2},
                                      .axis_reduce = {256, 128, 4},
                                      .axis_scan = {256, 128, 4}};

inline constexpr tuning portable_gpu_tuning{.serial = false,
                                            .single_pass = true,
                                            .vendor_code = true,
                                            .map = {128, 32, 1 << 16},
                                            .reduce = {128, 64, 16},
                                            .scan = {128, 64, 16},
                                            .heavy_scan = {128, 64, 16},
                                            .segmented_scan = {128, 64, 16},
                                            .find = {128, 64, 16},
                                            .extremum = {128, 64, 16},
                                            .compact = {128, 64, 16},
                                            .reduce_by_key = {128, 64, 16},
                                            .merge = {128, 44, 16},
                                            .set_operation = {128, 44, 16},
                                            .segmented_reduce = {128, 64, 16},
                                            .radix_sort = {256, 64, 4},
                                            .wide_radix_sort = {256, 128, 4},
                                            .tile_sort = {128, 44, 8},
                                            .wide_merge_sort = {128, 44, 8},
                                            .short_sort = {256, 12, 1},
                                            .select = {128, 64, 8},
                                            .histogram = {256, 64, 4},
                                            .axis_reduce = {128, 64, 8},
                                            .axis_scan = {128, 64, 8}};

/// Whether the setting `name` is `yes` or `no`; `otherwise` if it is unset.
UPSWEEP_COLD inline bool choice(const char* name, const char* yes, const char* no, bool otherwise) {
  std::string value = lower_case(setting(name));
  std::replace_if(
      value.begin(), value.end(), [](char c) { return c == '_' || c == ' '; }, '-');
  if (value.empty()) return otherwise;
  if (value != yes && value != no) {
    fail<invalid_argument>("$0 is \"$1\". Set it to $2 or $3, or unset it.",
                           {name, value, yes, no});
  }
  return value == yes;
}

UPSWEEP_COLD inline tuning default_tuning(const device_traits& traits) {
  const bool serial = choice("UPSWEEP_POLICY", "cpu", "gpu", traits.is_native_cpu);
  tuning chosen = serial ? cpu_tuning : traits.has_ptx ? nvidia_tuning : portable_gpu_tuning;
  chosen.single_pass = choice("UPSWEEP_CARRY", "single-pass", "two-pass", traits.groups_can_wait());
  // An integrated GPU has no bus to stage for.
  if (traits.shares_host_memory && !traits.is_native_cpu) chosen.transfer_threads = 1;
  return chosen;
}

}  // namespace detail

/// The tuning that the library picks for a device, after `UPSWEEP_POLICY` and `UPSWEEP_CARRY`.
inline tuning default_tuning(const device& target) {
  return detail::default_tuning(detail::device_traits(target));
}

}  // namespace upsweep
