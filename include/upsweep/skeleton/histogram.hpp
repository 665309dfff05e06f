// The histogram skeleton: counts the elements in each bin.
#pragma once

#include <upsweep/kernel/histogram_serial.hpp>
#include <upsweep/kernel/histogram_shared.hpp>
#include <upsweep/skeleton/histogram_bins.hpp>
#include <upsweep/skeleton/layout.hpp>

namespace upsweep::detail::skeleton {

struct histogram_job {
  std::uint64_t n;
  cl_uint bins;
  std::size_t sample_bytes;
  const typed_hooks& hooks;

  /// Enough that no group's 32-bit counters can overflow.
  std::uint64_t fewest_groups() const { return n / (1U << 31) + 1; }
};

inline void run_histogram_serial(kernel_call& call, const histogram_job& job) {
  const workspace& work = call.work();
  const tile_policy& policy = work.tuned.histogram;
  const bool by_value = job.sample_bytes == 1;
  const tile_shape& shape =
      call.prepare(job.hooks.types(), "histogram", [&](program_text& program) {
        const tile_shape fitted = fit_shape(work, policy, job.sample_bytes, job.sample_bytes);
        program.constant("BY_VALUE", by_value);
        begin_program(program, work, fitted, job.hooks);
        program.include(kernels::histogram_serial);
        return fitted;
      });

  // An odd number of cache lines, so that the copies of a counter fall into different sets.
  const auto stride = static_cast<cl_uint>((job.bins / 16 + 1) | 1) * 16;
  // A table is worth clearing and adding up only for several times as many elements.
  const std::uint64_t tables = job.n / 4 / stride;
  const std::uint64_t groups = std::max(
      job.fewest_groups(), std::min({job.n / shape.elements(), tables, most_groups(work, policy)}));
  constexpr std::uint64_t cached_counters = 9 << 10;
  const auto copies = static_cast<cl_uint>(std::bit_floor(std::clamp<std::uint64_t>(
      std::min(tables / groups, cached_counters / stride), 1, by_value ? 1 : 8)));
  const cl_mem memory = call.scratch(groups * copies * stride, sizeof(cl_uint)).get();

  submission commands(call.queue());
  const auto launch = [&](std::uint64_t launched, std::uint64_t span, std::uint64_t share) {
    call.launch(commands, launched,
                {memory, copies, stride, job.n, span, static_cast<cl_uint>(groups * copies),
                 static_cast<cl_uint>(share)});
  };
  launch(groups, job.n / groups + 1, groups == 1 ? job.bins : 0);
  if (groups == 1) return;
  constexpr std::uint64_t share = 1 << 14;
  launch(divide_up(job.bins, share), 0, share);
}

/// How a GPU's group uses its local memory.
struct histogram_table {
  enum form : std::uint8_t { by_value, usual, large, cached };

  histogram_table(const workspace& work, const histogram_job& job) {
    // A warp's lanes have a copy each of 256 bins. More would take from the cache that loads need.
    constexpr std::uint64_t usual_counters = (256 + 1) * 32;
    const std::uint64_t most_counters =
        (work.traits.local_bytes + work.traits.unreported_local_bytes) / 8 * 7 / sizeof(cl_uint);
    counters = std::min(usual_counters, most_counters);
    kind = job.sample_bytes == 1 && counters >= 256 ? by_value
           : job.bins < counters                    ? usual
           : job.bins < most_counters               ? large
                                                    : cached;
    if (kind == large) counters = most_counters;
    // Copies take time to clear and add up, which a short range would not win back.
    const std::uint64_t keys = kind == by_value ? 256 : job.bins + 1;
    copies = static_cast<cl_uint>(
        std::bit_floor(std::clamp<std::uint64_t>(std::min(counters / keys, job.n >> 14), 1, 32)));
  }

  form kind;
  std::uint64_t counters;
  cl_uint copies;
};

inline void run_histogram_shared(kernel_call& call, const histogram_job& job) {
  workspace& work = call.work();
  const histogram_table table(work, job);
  tile_policy policy = work.tuned.histogram;
  if (table.kind == table.large) {  // It fills a compute unit.
    policy = {policy.group_size * policy.groups_per_unit, policy.item_bytes, 1};
  }
  const auto generate = [&](program_text& program) {
    const std::size_t element_bytes = widest_element(call, job.sample_bytes);
    tile_shape fitted = fit_shape(work, policy, element_bytes, element_bytes);
    limit_item_elements(fitted, work, 64);
    program.constant("BY_VALUE", table.kind == table.by_value);
    program.constant("CACHED", table.kind == table.cached);
    program.constant("COUNTERS", table.counters);
    program.constant("HEADER_WORDS", board::header_bytes / sizeof(cl_uint));
    keep_resident(program, work, fitted, policy.groups_per_unit);
    begin_program(program, work, fitted, job.hooks);
    program.include(kernels::histogram_shared);
    return fitted;
  };
  const tile_shape& shape =
      call.prepare_stage(job.hooks.types(), table.kind, "histogram", generate).shape;

  const std::uint64_t lead = std::min(job.n, lead_for(call, access::read, shape.chunk));
  const auto groups_for = [&](std::uint64_t count) {
    return std::min(divide_up(count, 4 * shape.group_size), most_groups(work, policy));
  };
  const std::uint64_t groups = std::max(groups_for(job.n), job.fewest_groups());
  const cl_int is_long = job.n > UINT32_MAX;
  const std::size_t bytes = job.bins * sizeof(cl_uint) * (is_long != 0 ? 2 : 1);
  // Few totals stay with the queue, and one group can write them all.
  const bool is_few = job.bins <= 1 << 14;
  const cl_int last_writes = is_few && (groups == 1 || work.tuned.single_pass);
  const buffer* many = is_few ? nullptr : &call.scratch(board::header_bytes + bytes, 1);
  if (!is_few) zero_bytes(call.queue(), {many->state(), 0}, board::header_bytes + bytes);

  submission commands(call.queue());
  if (is_few) work.histogram_totals.begin(call.queue(), commands, bytes);
  const cl_mem words = is_few ? work.histogram_totals.memory() : many->get();
  call.launch(commands, groups, {words, is_long, table.copies, job.n, lead, last_writes, 0});
  if (last_writes != 0) return;
  constexpr std::uint64_t none = 0;
  call.launch(commands, groups_for(job.bins), {words, is_long, 0, none, none, 0, 1});
}

/// Writes to `out` how many of `n` elements are in each bin of `binning`.
template <class In, class Binning, class Out>
void histogram(const In& in, std::uint64_t n, cl_uint bins, const Binning& binning, const Out& out,
               queue_ref queue) {
  using sample = sample_t<value_of<In>>;
  static_assert(sizeof(stored_t<cl_ulong, Out>) != 0);
  arguments bound;
  bound.range(in, n, access::read);
  bound.value(bins);
  binning.bind(bound);
  bound.range(out, bins, access::result);
  const auto define = [&](program_text& program) {
    define_reader<sample>(program, "input", in);
    name_lanes(program, "sample", type_of<sample>());
    name_values(program, type_of<cl_uint>(), {"BINS"});
    binning.define(program);
    define_writer<cl_ulong>(program, "output", out);
  };
  kernel_call call(bound, queue);
  (call.work().tuned.serial ? run_histogram_serial : run_histogram_shared)(
      call, {binning.is_reachable ? n : 0, bins, sizeof(sample), define});
}

}  // namespace upsweep::detail::skeleton
