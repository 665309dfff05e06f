// The merge sort, of a range or of each of its segments: sorts tiles, then merges runs in pairs.
#pragma once

#include <upsweep/kernel/sort_merge.hpp>
#include <upsweep/kernel/sort_pairs.hpp>
#include <upsweep/kernel/sort_runs.hpp>
#include <upsweep/kernel/sort_tiles.hpp>
#include <upsweep/kernel/sort_windows.hpp>
#include <upsweep/skeleton/tile_sort.hpp>

namespace upsweep::detail::skeleton {

class merge_sort {
 public:
  struct kernel_set {
    const compiled_kernel* dealer;
    const compiled_kernel* sorter;
    const compiled_kernel* merger;
  };

  explicit merge_sort(const sort_call& sort) : sort_(sort), call_(sort.call), work_(call_.work()) {}

  /// Sorts the range in one launch, if one tile holds it.
  bool run_if_one_tile() {
    const compiled_kernel& sorter = kernel_for(sort_stage::tiles, !work_.tuned.serial);
    if (sort_.n > sorter.shape.elements()) return false;
    submission commands(call_.queue());
    call_.launch(commands, sorter, 1,
                 {cl_mem{}, cl_mem{}, sort_.n, cl_mem{}, sort_.segments, cl_mem{}});
    return true;
  }

  /// Builds the kernels for every length, so that a new one builds nothing. Returns those for a
  /// short range and those for a long one.
  std::pair<kernel_set, kernel_set> prepare() {
    return {kernels_for(!work_.tuned.serial), kernels_for(false)};
  }

  void run() {
    const auto [short_set, long_set] = prepare();
    if (run_if_one_tile()) return;
    const tile_shape& shape = short_set.sorter->shape;
    const bool is_short =
        divide_up(sort_.n, shape.elements()) <
        std::min<std::uint64_t>(shape.group_size, 2 * most_groups(work_, work_.tuned.short_sort));
    run_on_many_tiles(is_short ? short_set : long_set, is_short);
  }

 private:
  static constexpr std::size_t progress_bytes = 16 + 64 * 8;
  static constexpr std::size_t record_bytes = 40;  ///< Of a long tile, a window or a job.

  /// The sorter and the merger must share a shape, so if either lowers the limit on groups, both
  /// are built again.
  kernel_set kernels_for(bool is_short) {
    const std::size_t limit = work_.traits.largest_group;
    const kernel_set built{sort_.segments != 0 ? &kernel_for(sort_stage::windows, false) : nullptr,
                           &kernel_for(sort_stage::tiles, is_short),
                           &kernel_for(sort_stage::merge, is_short)};
    return limit == work_.traits.largest_group ? built : kernels_for(is_short);
  }

  const compiled_kernel& kernel_for(sort_stage stage, bool is_short) {
    const char* const name = stage == sort_stage::tiles     ? "sort_tiles"
                             : stage == sort_stage::windows ? "sort_windows"
                                                            : "sort_merge";
    return sort_.kernel(stage, name, 2 * work_.traits.largest_group + (is_short ? 1 : 0),
                        [&](program_text& program) { return generate(program, stage, is_short); });
  }

  const tile_policy& policy(bool is_short) const {
    if (is_short) return work_.tuned.short_sort;
    const bool is_wide = sort_.kind.item_bytes > 4 && sort_.segments == 0;
    return is_wide ? work_.tuned.wide_merge_sort : work_.tuned.tile_sort;
  }

  /// Groups loop where the host cannot count the tiles, or where they cost much to start.
  bool has_group_for_each_tile() const {
    return sort_.segments == 0 && work_.traits.has_ptx && !work_.tuned.serial;
  }

  UPSWEEP_COLD tile_shape generate(program_text& program, sort_stage stage, bool is_short) const {
    const tile_shape shape = fit_tile_sort(work_, policy(is_short), sort_.kind);
    keep_resident(program, work_, shape, policy(is_short).groups_per_unit);
    program.constant("ONE_TILE_EACH", has_group_for_each_tile());
    program.constant("PROGRESS_BYTES", progress_bytes);
    program.constant("RECORD_BYTES", record_bytes);
    // With a look-up inlined, Intel's CPU compiler loses what this kernel loads into its tile.
    program.calls_look_ups = work_.traits.is_native_cpu && !work_.traits.is_pocl;
    begin_program(program, work_, shape, sort_.hooks);
    program.include(kernels::sort_store);
    program.include(kernels::sort_runs);
    if (sort_.segments != 0) program.include(kernels::sort_offsets);
    include_tile_sort(program, work_, sort_.segments != 0);
    if (stage == sort_stage::merge) {
      program.constant("HAS_JOBS", !is_short);
      program.include(kernels::sort_pairs);
      program.include(kernels::merge_path);
      program.include(kernels::sort_merge);
    } else {
      program.include(stage == sort_stage::tiles ? kernels::sort_tiles : kernels::sort_windows);
    }
    return shape;
  }

  void run_on_many_tiles(const kernel_set& kernels, bool is_short) {
    const tile_shape& shape = kernels.sorter->shape;
    const bool segmented = sort_.segments != 0;
    const std::uint64_t tile = shape.elements();
    const std::uint64_t tiles = divide_up(sort_.n, tile);
    const std::uint64_t window = tile - tile / 8;
    const std::uint64_t windows = segmented ? divide_up(sort_.n, window) : 0;
    const std::uint64_t long_tiles = segmented ? 2 * windows : tiles;

    const auto scratch = [&](bool is_needed, std::size_t count, std::size_t bytes) {
      return is_needed ? call_.scratch(count, bytes).get() : nullptr;
    };
    cl_mem spare = scratch(true, sort_.n, sort_.kind.item_bytes);
    cl_mem listed = scratch(segmented, long_tiles, record_bytes);
    cl_mem dealt = scratch(segmented, windows, record_bytes);
    cl_mem progress =
        scratch(segmented || !is_short, 1, progress_bytes + long_tiles * record_bytes);

    const std::uint64_t groups = has_group_for_each_tile()
                                     ? tiles
                                     : std::min(long_tiles, most_groups(work_, policy(is_short)));
    submission commands(call_.queue());
    if (progress != nullptr) enqueue_zeros(call_.queue(), progress, 0, progress_bytes);
    if (segmented) {
      const std::size_t group = kernels.dealer->shape.group_size;
      const std::uint64_t wanted = divide_up(std::max(sort_.segments / 16, windows), group);
      call_.launch(commands, *kernels.dealer,
                   std::min(wanted, 2 * most_groups(work_, policy(false))),
                   {progress, listed, sort_.n, dealt, sort_.segments, window, tile});
    }
    call_.launch(commands, *kernels.sorter, groups,
                 {progress, listed, sort_.n, dealt, sort_.segments, spare});
    for (cl_uint pass = 0; (tiles - 1) >> pass != 0; ++pass) {
      const auto launch = [&](std::uint64_t launched, cl_int lists_jobs) {
        call_.launch(commands, *kernels.merger, launched,
                     {progress, listed, sort_.n, spare, pass, lists_jobs});
      };
      if (!is_short) launch(divide_up(long_tiles, divide_up(shape.group_size, 2)), 1);
      launch(groups, 0);
    }
  }

  const sort_call& sort_;
  kernel_call& call_;
  const workspace& work_;
};

}  // namespace upsweep::detail::skeleton
