// The values that fit the skeletons to a device.
#pragma once

#include <cstddef>

namespace upsweep {

/// How a skeleton cuts up its range. Values that exceed a device's limits are lowered to fit.
struct tile_policy {
  std::size_t group_size;       ///< Work-items in a group. The CPU policy always has one.
  std::size_t item_bytes;       ///< What each work-item takes of a tile.
  std::size_t groups_per_unit;  ///< The most groups for each compute unit, where they loop.

  bool operator==(const tile_policy&) const = default;
};

/// How the work-items of a group scan and fold their values, where PTX does not.
enum class collective_form {
  portable,   ///< Through local memory, in OpenCL C 1.2.
  sub_group,  ///< By shuffles within sub-groups.
  work_group  ///< By OpenCL 2's work-group functions, for sums and counts of integers.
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
  /// A form that is not among the device's `usable_collectives` counts as `portable`.
  collective_form collectives = collective_form::portable;
};

/// A member of `tuning`, and its name.
struct named_policy {
  const char* name;
  tile_policy tuning::*member;
};

/// Every `tile_policy` of a tuning, by the name that tuning files give it.
inline constexpr named_policy tile_policies[] = {
    {"map", &tuning::map},
    {"reduce", &tuning::reduce},
    {"scan", &tuning::scan},
    {"heavy_scan", &tuning::heavy_scan},
    {"segmented_scan", &tuning::segmented_scan},
    {"find", &tuning::find},
    {"extremum", &tuning::extremum},
    {"compact", &tuning::compact},
    {"reduce_by_key", &tuning::reduce_by_key},
    {"merge", &tuning::merge},
    {"set_operation", &tuning::set_operation},
    {"segmented_reduce", &tuning::segmented_reduce},
    {"radix_sort", &tuning::radix_sort},
    {"wide_radix_sort", &tuning::wide_radix_sort},
    {"tile_sort", &tuning::tile_sort},
    {"wide_merge_sort", &tuning::wide_merge_sort},
    {"short_sort", &tuning::short_sort},
    {"select", &tuning::select},
    {"histogram", &tuning::histogram},
    {"axis_reduce", &tuning::axis_reduce},
    {"axis_scan", &tuning::axis_scan},
};

}  // namespace upsweep
