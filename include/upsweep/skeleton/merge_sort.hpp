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
  /// With `segments`, the hooks include `offsets`, and `n` only bounds them.
  merge_sort(kernel_call& call, std::uint64_t n, const sort_traits& kind, const typed_hooks& hooks,
             std::uint64_t segments = 0)
      : call_(call),
        work_(call.work()),
        kind_(kind),
        hooks_(hooks),
        n_(n),
        segments_(segments),
        sorter_(kernel_for(sort_stage::tiles)) {}

  void run() {
    if (n_ > sorter_.shape.elements()) return run_on_many_tiles();
    submission commands(call_.queue());
    call_.launch(commands, sorter_, 1,
                 {cl_mem{}, cl_mem{}, n_, cl_mem{}, cl_ulong{segments_ != 0}, segments_, cl_mem{}});
  }

 private:
  // The sizes of the kernels' structs.
  static constexpr std::size_t progress_bytes = 8 + 64 * 8;
  static constexpr std::size_t long_tile_bytes = 24;
  static constexpr std::size_t window_bytes = 32;
  static constexpr std::size_t job_bytes = 40;

  static std::size_t window_items(const tile_shape& shape) {
    return shape.elements() - shape.elements() / 8;
  }

  const compiled_kernel& kernel_for(sort_stage stage) {
    const char* const name = stage == sort_stage::tiles     ? "sort_tiles"
                             : stage == sort_stage::windows ? "sort_windows"
                                                            : "sort_merge";
    return prepare_sort_stage(call_, hooks_, stage, name,
                              [&](program_text& program) { return generate(program, stage); });
  }

  UPSWEEP_COLD tile_shape generate(program_text& program, sort_stage stage) const {
    const tile_shape shape = fit_tile_sort(work_, kind_);
    begin_program(program, work_, shape, hooks_);
    program.include(kernels::sort_store);
    program.include(kernels::sort_runs);
    include_tile_sort(program, work_, segments_ != 0);
    if (stage == sort_stage::tiles) {
      program.include(kernels::sort_tiles);
    } else if (stage == sort_stage::windows) {
      program.constant("WINDOW_ITEMS", window_items(shape));
      program.include(kernels::sort_windows);
    } else {
      program.constant("LISTS_JOBS", stage == sort_stage::list_jobs);
      program.constant("HAS_JOBS", stage == sort_stage::merge_jobs);
      program.include(kernels::sort_pairs);
      program.include(kernels::merge_path);
      program.include(kernels::sort_merge);
    }
    return shape;
  }

  void run_on_many_tiles() {
    const tile_shape& shape = sorter_.shape;
    const bool segmented = segments_ != 0;
    const std::uint64_t tiles = divide_up(n_, shape.elements());
    const std::uint64_t windows = segmented ? divide_up(n_, window_items(shape)) : 0;
    const std::uint64_t long_tiles = segmented ? 2 * windows : tiles;
    const bool has_jobs = tiles >= shape.group_size;
    const compiled_kernel* dealer = segmented ? &kernel_for(sort_stage::windows) : nullptr;
    const compiled_kernel* lister = has_jobs ? &kernel_for(sort_stage::list_jobs) : nullptr;
    const compiled_kernel& merger =
        kernel_for(has_jobs ? sort_stage::merge_jobs : sort_stage::merge);

    const auto scratch = [&](bool is_needed, std::size_t count, std::size_t bytes) {
      return is_needed ? call_.scratch(count, bytes).get() : nullptr;
    };
    cl_mem spare = scratch(true, n_, kind_.item_bytes);
    cl_mem jobs = scratch(has_jobs, long_tiles, job_bytes);
    cl_mem listed = scratch(segmented, long_tiles, long_tile_bytes);
    cl_mem shared = scratch(segmented, windows, window_bytes);
    cl_mem progress = scratch(segmented || has_jobs, 1, progress_bytes);

    // Where most launches may find nothing to do, few groups must find that out.
    const std::uint64_t most = most_groups(work_, work_.tuned.tile_sort);
    const auto groups_for = [&](std::uint64_t wanted, bool may_idle) {
      return std::min(wanted, may_idle || work_.tuned.serial ? most : largest_grid);
    };
    submission commands(call_.queue());
    if (progress != nullptr) enqueue_zeros(call_.queue(), progress, 0, progress_bytes);
    if (segmented) {
      const std::uint64_t checks = divide_up(segments_, 16 * shape.elements());
      call_.launch(commands, *dealer,
                   groups_for(std::max(checks, divide_up(windows, shape.group_size)), true),
                   {progress, listed, n_, shared, windows, segments_});
    }
    call_.launch(commands, sorter_, groups_for(segmented ? windows : tiles, false),
                 {progress, listed, n_, shared, windows, segments_, spare});
    for (cl_uint pass = 0; (tiles - 1) >> pass != 0; ++pass) {
      if (has_jobs) {
        call_.launch(commands, *lister, divide_up(long_tiles, divide_up(shape.group_size, 2)),
                     {progress, listed, n_, spare, pass, jobs});
      }
      call_.launch(commands, merger, groups_for(long_tiles, segmented),
                   {progress, listed, n_, spare, pass, jobs});
    }
  }

  kernel_call& call_;
  const workspace& work_;
  const sort_traits& kind_;
  const typed_hooks& hooks_;
  std::uint64_t n_;
  std::uint64_t segments_;
  const compiled_kernel& sorter_;
};

}  // namespace upsweep::detail::skeleton
