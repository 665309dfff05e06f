// Fits the kernels of the GPU policy's radix sort to a device and to a call's types.
#pragma once

#include <upsweep/kernel/radix_buckets.hpp>
#include <upsweep/kernel/radix_count.hpp>
#include <upsweep/kernel/radix_digit.hpp>
#include <upsweep/kernel/radix_finish.hpp>
#include <upsweep/kernel/radix_guess.hpp>
#include <upsweep/kernel/radix_pass.hpp>
#include <upsweep/kernel/radix_plan.hpp>
#include <upsweep/kernel/radix_posts.hpp>
#include <upsweep/kernel/radix_rank.hpp>
#include <upsweep/kernel/radix_survey.hpp>
#include <upsweep/kernel/radix_tags.hpp>
#include <upsweep/skeleton/counted_output.hpp>
#include <upsweep/skeleton/tile_sort.hpp>

namespace upsweep::detail::skeleton {

class radix_layout {
 public:
  static constexpr std::size_t radix = 256;
  static constexpr std::size_t plan_words = 18 * radix;

  explicit radix_layout(const sort_call& sort) : sort_(sort), work_(sort.call.work()) {}

  const compiled_kernel& guess() const {
    return sort_.kernel(sort_stage::guess, "radix_guess", 0, [&](program_text& program) {
      program.constant("SAMPLES", 4096);
      return write(program, {group_of(1024)}, {kernels::radix_guess});
    });
  }

  const compiled_kernel& survey() const {
    return sort_.kernel(sort_stage::survey, "radix_survey", 0, [&](program_text& program) {
      const std::size_t bytes = sort_.kind.item_bytes;
      const std::size_t chunk = 128 / sort_.kind.key_bits;
      const std::size_t rows =
          std::clamp<std::size_t>(std::min<std::size_t>(128 / bytes, 16) / chunk, 1, 4);
      program.constant("COUNTERS", counters());
      return write(program, {group_of(1024 / surveys_per_unit()), chunk, rows},
                   {kernels::radix_buckets, kernels::radix_survey});
    });
  }

  const compiled_kernel& count() const {
    return sort_.kernel(sort_stage::count, "radix_count", 0, [&](program_text& program) {
      return write(program, pass_shape(), {kernels::radix_count});
    });
  }

  const compiled_kernel& pass() const {
    return sort_.kernel(sort_stage::pass, "radix_pass", post_bytes(), [&](program_text& program) {
      const tile_shape shape = pass_shape();
      keep_resident(program, work_, shape, pass_policy().groups_per_unit);
      program.constant("POST_BYTES", post_bytes());
      return write(program, shape,
                   {kernels::radix_rank, kernels::radix_posts, kernels::radix_pass});
    });
  }

  const compiled_kernel& finish() const {
    return sort_.kernel(sort_stage::finish, "radix_finish", finish_group(),
                        [&](program_text& program) {
                          const tile_shape shape = finish_shape();
                          keep_resident(program, work_, shape, finishes_per_unit(shape));
                          program.constant("IS_OWN_TAG", is_own_tag());
                          program.constant("STRETCH", stretch);
                          program.constant("BINS_EACH", bins_each(shape));
                          program.constant("ORIGIN_BITS", std::bit_width(shape.elements()));
                          write(program, shape, {});
                          include_tile_sort(program, work_, false);
                          program.include(kernels::radix_tags);
                          program.include(kernels::radix_finish);
                          return shape;
                        });
  }

  const tile_policy& pass_policy() const {
    return sort_.kind.item_bytes > 4 ? work_.tuned.wide_radix_sort : work_.tuned.radix_sort;
  }

  /// A count shares its word with two bits of state.
  std::size_t post_bytes() const { return work_.tuned.single_pass && sort_.n >> 30 != 0 ? 8 : 4; }

  /// The survey's words, each for two buckets. A pass tells 256 shelves or columns apart.
  std::size_t counters() const {
    const std::uint64_t bytes = work_.traits.local_bytes + more_local_bytes() - 4096;
    return std::min<std::size_t>(std::bit_floor(bytes) / sizeof(cl_uint), radix * radix / 2);
  }

  std::size_t surveys_per_unit() const { return more_local_bytes() != 0 ? 1 : 4; }

  /// No more than leave each work-item 64 registers.
  std::size_t finishes_per_unit(const tile_shape& shape) const {
    return std::clamp<std::size_t>(work_.tuned.tile_sort.groups_per_unit, 1,
                                   1024 / shape.group_size);
  }

  /// Even keys fill a bucket this far, which leaves room for some eight standard deviations.
  static std::size_t fill_of(std::size_t capacity) {
    const std::size_t margin = std::size_t{8} << (std::bit_width(capacity) / 2);
    return capacity - std::min(margin, capacity / 2);
  }

 private:
  /// The tags that a work-item finishes. 16-byte words of this many lie in different banks.
  static constexpr std::size_t stretch = 20;

  std::uint64_t more_local_bytes() const {
    return uses_ptx(work_) ? work_.traits.unreported_local_bytes : 0;
  }

  std::size_t group_of(std::size_t wanted) const {
    return fit_shape(work_, {std::min<std::size_t>(wanted, 1024), 1, 1}, 1, 1).group_size;
  }

  std::size_t exchange_bytes_in(const tile_shape& shape) const {
    return exchange_bytes(work_, shape, tally_traits(0, nullptr));
  }

  UPSWEEP_COLD tile_shape write(program_text& program, const tile_shape& shape,
                                std::initializer_list<kernel_file> files) const {
    program.alias("count_t", type_of<cl_uint>());
    program.constant("FOLDS", false);
    program.constant("PLAN_WORDS", plan_words);
    begin_totals(program, work_, shape, sort_.hooks, tally_traits(0, nullptr), false,
                 &kernels::tally);
    sort_.include_range(program);
    for (const kernel_file& file :
         {kernels::sort_store, kernels::radix_plan, kernels::radix_digit}) {
      program.include(file);
    }
    for (const kernel_file& file : files) program.include(file);
    return shape;
  }

  UPSWEEP_COLD tile_shape pass_shape() const {
    tile_shape shape{group_of(pass_policy().group_size), 1,
                     std::min<std::size_t>(rows_in(pass_policy(), sort_.kind), 64)};
    const auto bytes = [&](const tile_shape& tried) {
      const std::size_t tables =
          divide_up(tried.group_size, 32) * (warp_size(work_, tried) > 1 ? 1 : 2) + 3;
      return tried.elements() * sort_.kind.item_bytes + tables * radix * sizeof(cl_uint) +
             exchange_bytes_in(tried);
    };
    fit_local_memory(shape, work_, bytes, more_local_bytes());
    return shape;
  }

  bool is_own_tag() const { return !sort_.kind.ties_differ && sort_.kind.key_bits == 32; }
  static std::size_t bins_each(const tile_shape& shape) { return shape.rows / 2 | 1; }

  std::size_t finish_rows() const {
    return tile_sort_rows(
        std::clamp<std::size_t>(rows_in(work_.tuned.tile_sort, sort_.kind), 5, stretch));
  }

  /// Buckets are limited in number, so a long range needs larger ones. The first size serves all
  /// but the very longest.
  std::size_t finish_group() const {
    if (work_.traits.is_pocl) return 1;  // 3.1 missorts some buckets in larger groups
    std::size_t group = group_of(work_.tuned.tile_sort.group_size);
    const std::uint64_t n =
        more_local_bytes() != 0 ? std::max<std::uint64_t>(sort_.mean_length(), 1 << 28) : 0;
    while (group < 1024 && n > 2 * counters() * fill_of(group * finish_rows())) group *= 2;
    return group_of(group);
  }

  UPSWEEP_COLD tile_shape finish_shape() const {
    tile_shape shape{finish_group(), 1, finish_rows()};
    const auto bytes = [&](const tile_shape& tried) {
      const std::size_t items = tile_sort_bytes(work_, tried, sort_.kind);
      const std::size_t tags =
          (tried.elements() + tried.group_size * bins_each(tried) + 64) * sizeof(cl_uint) +
          exchange_bytes_in(tried);
      return is_own_tag() ? std::max(items, tags) : items + tags;
    };
    fit_local_memory(shape, work_, bytes, more_local_bytes());
    shape.rows = tile_sort_rows(shape.rows);
    return shape;
  }

  const sort_call& sort_;
  const workspace& work_;
};

}  // namespace upsweep::detail::skeleton
