// The radix sort under the CPU policy. kernel/radix_serial.hpp has the method.
#pragma once

#include <upsweep/kernel/radix_serial.hpp>
#include <upsweep/kernel/radix_serial_digit.hpp>
#include <upsweep/kernel/radix_serial_leaf.hpp>
#include <upsweep/kernel/radix_serial_scatter.hpp>
#include <upsweep/skeleton/sort_job.hpp>

namespace upsweep::detail::skeleton {

/// The sizes that follow from the policy and the types. Lengths count items.
struct serial_radix_plan {
  serial_radix_plan(const workspace& work, const sort_traits& kind)
      : shape(fit_shape(work, work.tuned.radix_sort, kind.item_bytes, kind.item_bytes)),
        line(std::max<std::uint64_t>(shape.chunk, std::bit_floor(128 / kind.item_bytes))),
        leaf(std::max<std::uint64_t>(shape.elements(), 4 * line)),
        shared_leaf(divide_up(leaf, 16)),
        digit_bits(std::min<unsigned>(std::bit_width(leaf / line) - 1, 10)),
        rounds(divide_up(kind.key_bits, digit_bits)),
        room_bytes(divide_up(leaf * kind.item_bytes, 128) * 128),
        tally_bytes(divide_up(32 * (rounds + 1), 128) * 128) {}

  /// Room for `tally_t`, and for as many `piece_t` and `leaf_t` as any `n` keys can need.
  std::uint64_t agenda_bytes(std::uint64_t n) const {
    const std::uint64_t pieces = n / leaf;
    const std::uint64_t leaves = 2 * (n / shared_leaf) + 2 * (rounds + 2) * pieces;
    return tally_bytes + pieces * (80 + (sizeof(cl_uint) << digit_bits)) + leaves * 16;
  }

  tile_shape shape;
  std::uint64_t line;         ///< What a bucket gathers before it is written.
  std::uint64_t leaf;         ///< The most that a group sorts in its cache.
  std::uint64_t shared_leaf;  ///< The most that several buckets make up a leaf with.
  unsigned digit_bits;
  cl_uint rounds;
  std::uint64_t room_bytes;  ///< A group's own memory, for its lines or a leaf.
  std::uint64_t tally_bytes;
};

inline void run_serial_radix_sort(kernel_call& call, std::uint64_t n, const sort_traits& kind,
                                  const typed_hooks& hooks) {
  enum phase : cl_uint { one_leaf, start, survey, count, scatter, leaves };
  constexpr std::uint64_t stage = 20;
  const workspace& work = call.work();
  const serial_radix_plan plan(work, kind);
  call.prepare_stage(hooks.types(), stage, "radix_sort", [&](program_text& program) {
    begin_program(program, work, plan.shape, hooks);
    program.constant("LINE", plan.line);
    program.constant("LEAF", plan.leaf);
    program.constant("SHARED_LEAF", plan.shared_leaf);
    program.constant("DIGIT_BITS", plan.digit_bits);
    program.constant("BUCKETS", 1U << plan.digit_bits);
    program.constant("ROUNDS", plan.rounds);
    program.constant("ROOM_BYTES", plan.room_bytes);
    program.constant("TALLY_BYTES", plan.tally_bytes);
    program.include(kernels::radix_serial_digit);
    program.include(kernels::radix_serial_leaf);
    program.include(kernels::radix_serial_scatter);
    program.include(kernels::radix_serial);
    return plan.shape;
  });

  const bool is_one_leaf = n <= plan.leaf;
  // Beyond 16 groups, their rooms take at most 3% of the range's size.
  const std::uint64_t groups = std::min(
      {most_groups(work, work.tuned.radix_sort), divide_up(n, plan.leaf), 16 + n / plan.leaf / 32});
  // Several pieces for each group even out their work. A piece's counts take 32 bits.
  const std::uint64_t piece_items = std::clamp<std::uint64_t>(n / (4 * groups), plan.leaf, 1 << 30);
  const cl_uint streams = n * kind.item_bytes > (8 << 20);
  const buffer& copy = call.scratch(n, kind.item_bytes);
  const buffer& memory = call.scratch(
      is_one_leaf ? n * kind.item_bytes : groups * plan.room_bytes + plan.agenda_bytes(n), 1);

  submission commands(call.queue());
  const auto launch = [&](phase next, cl_uint round) {
    call.launch(commands, groups, {copy.get(), memory.get(), n, piece_items, streams, next, round});
  };
  if (is_one_leaf) return launch(one_leaf, 0);
  launch(start, 0);
  for (cl_uint round = 0; round < plan.rounds; ++round) {
    for (const phase next : {survey, count, scatter}) launch(next, round);
  }
  launch(leaves, 0);
}

}  // namespace upsweep::detail::skeleton
