// The radix sort under the GPU policy. Only the device sees the keys, so the host launches all that
// any route may need, and each launch finds out whether it has work.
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
#include <upsweep/skeleton/merge_sort.hpp>

namespace upsweep::detail::skeleton {

class shared_radix_sort {
 public:
  /// A count shares its word with two bits of state.
  static constexpr std::uint64_t most_items = (1 << 30) - 1;

  static bool fits(const workspace& work, const sort_traits& kind) {
    return work.traits.local_bytes >= 32 << 10 && kind.item_bytes <= 64;
  }

  shared_radix_sort(kernel_call& call, std::uint64_t n, const sort_traits& kind,
                    const typed_hooks& hooks)
      : call_(call), work_(call.work()), kind_(kind), hooks_(hooks), n_(static_cast<cl_uint>(n)) {}

  void run() {
    const compiled_kernel& guess =
        kernel_for(sort_stage::guess, "radix_guess", &shared_radix_sort::generate_guess);
    const compiled_kernel& survey =
        kernel_for(sort_stage::survey, "radix_survey", &shared_radix_sort::generate_survey);
    const compiled_kernel& pass =
        kernel_for(sort_stage::pass, "radix_pass", &shared_radix_sort::generate_pass);
    const compiled_kernel* count =
        work_.tuned.single_pass
            ? nullptr
            : &kernel_for(sort_stage::count, "radix_count", &shared_radix_sort::generate_count);
    const compiled_kernel& finish = kernel_for(sort_stage::finish, "radix_finish",
                                               &shared_radix_sort::generate_finish, finish_group());

    // Those were built in any case, so that a new length builds nothing.
    if (merge_sort(call_, n_, kind_, hooks_).run_if_one_tile()) return;

    const auto capacity = static_cast<cl_uint>(finish.shape.elements());
    const bucket_grid buckets = buckets_for(capacity);
    const std::size_t bucket_count = buckets.rows << buckets.column_bits;
    // A short range has short tiles, so that all compute units get some.
    const std::uint64_t rows =
        divide_up(n_, pass.shape.group_size * most_groups(work_, pass_policy()));
    const auto tile_items = static_cast<cl_uint>(
        pass.shape.group_size *
        std::clamp<std::uint64_t>(rows, divide_up(pass.shape.rows, knob("MINR", 4)),
                                  pass.shape.rows));
    const std::uint64_t tiles = divide_up(n_, tile_items);
    const std::uint64_t groups = std::min(tiles + (buckets.column_bits != 0 ? buckets.rows : 0),
                                          most_groups(work_, pass_policy()));
    const auto post_count = static_cast<cl_uint>((count != nullptr ? groups : tiles) * radix);

    cl_mem spare = call_.scratch(n_, kind_.item_bytes).get();
    cl_mem posts = call_.scratch(post_count, sizeof(cl_uint)).get();
    cl_mem plan = call_.scratch(plan_words + 3 * bucket_count, sizeof(cl_uint)).get();

    const std::size_t units = work_.traits.units;
    const std::size_t survey_groups = std::min<std::size_t>(
        divide_up(n_, survey.shape.elements()), units * (more_local_bytes() != 0 ? 1 : 4));
    const auto copies = static_cast<cl_uint>(std::bit_floor(std::clamp<std::size_t>(
        std::min(counters(), n_ / survey_groups / 16) / (digits() * radix), 1, 32)));

    submission commands(call_.queue());
    call_.launch(commands, guess, std::min<std::size_t>(1 + post_count / 8192, 2 * units),
                 {plan, n_, buckets, posts, post_count});
    for (const cl_int again : {0, 1}) {
      call_.launch(commands, survey, survey_groups, {plan, n_, buckets, capacity, copies, again});
    }
    const auto passes_each =
        static_cast<cl_uint>(count == nullptr && uses_ptx(work_) ? knob("PE", digits()) : 1);
    for (cl_uint first = 0; first < digits(); first += passes_each) {
      if (count != nullptr)
        call_.launch(commands, *count, groups,
                     {plan, n_, buckets, spare, tile_items, posts, first});
      call_.launch(commands, pass, groups,
                   {plan, n_, buckets, spare, tile_items, posts, first, first + passes_each});
    }
    call_.launch(commands, finish,
                 std::min(std::max<std::uint64_t>(bucket_count, divide_up(n_, capacity)),
                          units * finish_groups_per_unit(finish.shape) * knob("FM", 8)),
                 {plan, n_, buckets, spare});
  }

 private:
  static constexpr std::size_t radix = 256;
  static constexpr std::size_t plan_words = 18 * radix;  // at least the size of `plan_t`

  struct bucket_grid {
    cl_uint rows;
    cl_uint column_bits;
  };

  using generator = tile_shape (shared_radix_sort::*)(program_text&) const;

  const compiled_kernel& kernel_for(sort_stage stage, const char* name, generator generate,
                                    std::uint64_t size_class = 0) {
    return prepare_sort_stage(
        call_, hooks_, stage, name,
        [&](program_text& program) { return (this->*generate)(program); }, size_class);
  }

  const tile_policy& pass_policy() const {
    return kind_.item_bytes > 4 ? work_.tuned.wide_radix_sort : work_.tuned.radix_sort;
  }
  std::size_t digits() const { return kind_.key_bits / 8; }
  std::uint64_t more_local_bytes() const {
    return uses_ptx(work_) ? work_.traits.unreported_local_bytes : 0;
  }

  /// The survey's words, each for two buckets.
  std::size_t counters() const {
    return std::min<std::size_t>(
        std::bit_floor(work_.traits.local_bytes + more_local_bytes() - 4096) / 4,
        radix * radix / 2);
  }

  /// Even keys fill a bucket this far, which leaves room for eight standard deviations.
  static std::size_t fill_of(std::size_t capacity) {
    return sub_sat(capacity, std::size_t{8} << (std::bit_width(capacity) / 2));
  }
  static std::size_t sub_sat(std::size_t a, std::size_t b) { return a > b ? a - b : 1; }

  /// None if there would be too many, or if the passes by digit are no more.
  bucket_grid buckets_for(std::size_t capacity) const {
    const std::uint64_t wanted = divide_up(n_, fill_of(capacity));
    if (wanted > 2 * counters() || digits() <= 2) return {};
    const auto column_bits = static_cast<cl_uint>(
        wanted <= radix ? 0 : std::bit_width(wanted - 1) / 2 + std::bit_width(wanted - 1) % 2);
    return {static_cast<cl_uint>(divide_up(wanted, 1U << column_bits)), column_bits};
  }

  /// Buckets are limited in number, so a long range needs larger ones. The first size serves all
  /// but the very longest.
  std::size_t finish_group() const {
    std::size_t group = std::max<std::size_t>(work_.tuned.tile_sort.group_size, 1);
    const std::uint64_t n = more_local_bytes() != 0 ? std::max(n_, 1U << 28) : 0;
    while (group < 1024 && divide_up(n, fill_of(group * finish_rows())) > 2 * counters())
      group *= 2;
    return group;
  }
  std::size_t finish_rows() const {
    return tile_sort_rows(std::clamp<std::size_t>(rows_in(work_.tuned.tile_sort, kind_), 5, 20));
  }
  std::size_t finish_groups_per_unit(const tile_shape& shape) const {
    const tile_policy& policy = work_.tuned.tile_sort;
    return knob("FG", std::max<std::size_t>(
                          std::min<std::size_t>(policy.groups_per_unit * policy.group_size, 1024) /
                              shape.group_size,
                          1));
  }

  std::size_t group_of(std::size_t wanted) const {
    return fit_shape(work_, {wanted, 1, 1}, 1, 1).group_size;
  }

  UPSWEEP_COLD tile_shape begin(program_text& program, const tile_shape& shape) const {
    program.alias("count_t", type_of<cl_uint>());
    program.constant("FOLDS", false);
    begin_totals(program, work_, shape, hooks_, tally_traits(0, nullptr), false, &kernels::tally);
    for (const kernel_file& file : {kernels::sort_store, kernels::radix_plan, kernels::radix_digit})
      program.include(file);
    return shape;
  }

  UPSWEEP_COLD tile_shape generate_guess(program_text& program) const {
    const tile_shape shape = begin(program, {group_of(1024)});
    program.constant("SAMPLES", 4096);
    program.include(kernels::radix_guess);
    return shape;
  }

  UPSWEEP_COLD tile_shape generate_survey(program_text& program) const {
    const std::size_t chunk =
        std::max<std::size_t>(128 / kind_.key_bits / (kind_.item_bytes > 16 ? 4 : 1), 1);
    const tile_shape shape =
        begin(program, {group_of(more_local_bytes() != 0 ? 1024 : 256), chunk,
                        std::clamp<std::size_t>(128 / (chunk * kind_.item_bytes), 1, 4)});
    program.constant("COUNTERS", counters());
    program.include(kernels::radix_buckets);
    program.include(kernels::radix_survey);
    return shape;
  }

  UPSWEEP_COLD tile_shape pass_shape() const {
    const tile_policy& policy = pass_policy();
    const std::size_t rows = rows_in(policy, kind_);
    tile_shape shape{group_of(policy.group_size), 1, std::clamp<std::size_t>(rows, 1, 64)};
    fit_local_memory(
        shape, work_,
        [&](const tile_shape& tried) {
          const std::size_t tables =
              divide_up(tried.group_size, 32) * (warp_size(work_, tried) > 1 ? 1 : 2) + 3;
          return tried.elements() * kind_.item_bytes + tables * radix * sizeof(cl_uint) +
                 exchange_bytes(work_, tried, tally_traits(0, nullptr));
        },
        more_local_bytes());
    return shape;
  }

  UPSWEEP_COLD tile_shape generate_count(program_text& program) const {
    const tile_shape shape = begin(program, pass_shape());
    program.include(kernels::radix_count);
    return shape;
  }

  UPSWEEP_COLD tile_shape generate_pass(program_text& program) const {
    const tile_shape shape = pass_shape();
    keep_resident(program, work_, shape, pass_policy().groups_per_unit);
    begin(program, shape);
    for (const kernel_file& file : {kernels::radix_rank, kernels::radix_posts, kernels::radix_pass})
      program.include(file);
    return shape;
  }

  UPSWEEP_COLD tile_shape generate_finish(program_text& program) const {
    tile_shape shape{group_of(finish_group()), 1, finish_rows()};
    fit_local_memory(
        shape, work_,
        [&](const tile_shape& tried) {
          return tile_sort_bytes(work_, tried, kind_) + tried.elements() * 8 + 256 +
                 exchange_bytes(work_, tried, tally_traits(0, nullptr));
        },
        more_local_bytes());
    shape.rows = tile_sort_rows(shape.rows);
    keep_resident(program, work_, shape, finish_groups_per_unit(shape));
    begin(program, shape);
    program.constant("BINS_EACH", knob("NB", shape.rows / 2 | 1));
    include_tile_sort(program, work_, false);
    program.constant("ORIGIN_BITS", std::bit_width(shape.elements()));
    program.include(kernels::radix_tags);
    program.include(kernels::radix_finish);
    return shape;
  }

  kernel_call& call_;
  const workspace& work_;
  const sort_traits& kind_;
  const typed_hooks& hooks_;
  cl_uint n_;
};

}  // namespace upsweep::detail::skeleton
