// The radix sort under the CPU policy. kernel/radix_serial.hpp has the method.
#pragma once

#include <upsweep/kernel/radix_serial.hpp>
#include <upsweep/kernel/radix_serial_agenda.hpp>
#include <upsweep/kernel/radix_serial_count.hpp>
#include <upsweep/kernel/radix_serial_digit.hpp>
#include <upsweep/kernel/radix_serial_leaf.hpp>
#include <upsweep/kernel/radix_serial_write.hpp>
#include <upsweep/skeleton/sort_call.hpp>

namespace upsweep::detail::skeleton {

enum class serial_radix_phase : cl_uint { one_leaf, start, survey, count, move, leaves };

/// The sizes that follow from the policy and the types. Lengths count items.
struct serial_radix_plan {
  serial_radix_plan(const workspace& work, const sort_traits& kind)
      : shape(fit_shape(work, work.tuned.radix_sort, kind.item_bytes, kind.item_bytes)),
        line(std::max<std::uint64_t>(shape.chunk, std::bit_floor(128 / kind.item_bytes))),
        leaf(std::max<std::uint64_t>(shape.elements(), 4 * line)),
        room_bytes(divide_up(leaf * kind.item_bytes, 128) * 128) {
    // Counters are in private memory, of which other devices have little.
    digit_bits = std::min<int>(std::bit_width(leaf / line) - 1, work.traits.is_native_cpu ? 10 : 8);
    if (kind.key_bits >= 32)
      mantissa_bits = std::max(digit_bits - std::countr_zero(kind.key_bits), 0);
    // A logarithmic digit, which only the first round can have, may settle just its mantissa.
    const int first_bits = mantissa_bits > 0 ? mantissa_bits : digit_bits;
    rounds =
        1 + divide_up(kind.key_bits - std::min<unsigned>(first_bits, kind.key_bits), digit_bits);
  }

  std::uint64_t shared_leaf() const { return leaf / 4; }
  std::uint64_t tally_bytes() const { return 32 * (rounds + 1); }
  /// Its bounds and survey, a key and a count for each of the census, and a count for each digit.
  std::uint64_t piece_bytes() const { return 96 + 12 * census + (sizeof(cl_uint) << digit_bits); }

  /// Room for as many pieces and leaves as any `n` keys can need. Two leaves in a row hold more
  /// than a shared leaf, unless a segment starts or ends between them.
  std::uint64_t agenda_bytes(std::uint64_t n) const {
    constexpr std::uint64_t leaf_bytes = 16;
    const std::uint64_t pieces = n / leaf;
    const std::uint64_t leaves = 2 * (n / shared_leaf()) + 2 * (rounds + 2) * pieces;
    return tally_bytes() + pieces * piece_bytes() + leaves * leaf_bytes;
  }

  UPSWEEP_COLD void define(program_text& program) const {
    cl_uint phase = 0;
    for (const char* name : {"ONE_LEAF", "START", "SURVEY", "COUNT", "MOVE", "LEAVES"})
      program.constant(name, phase++);
    program.constant("LINE", line);
    program.constant("LEAF", leaf);
    program.constant("SHARED_LEAF", shared_leaf());
    program.constant("CENSUS", census);
    program.constant("DIGIT_BITS", digit_bits);
    program.constant("MANTISSA_BITS", mantissa_bits);
    program.constant("BUCKETS", 1U << digit_bits);
    program.constant("ROUNDS", rounds);
    program.constant("ROOM_BYTES", room_bytes);
    program.constant("TALLY_BYTES", tally_bytes());
    program.constant("PIECE_BYTES", piece_bytes());
  }

  static constexpr std::uint64_t census = 64;  ///< The most keys that are counted by value.
  tile_shape shape;
  std::uint64_t line;        ///< What a bucket gathers before it is written.
  std::uint64_t leaf;        ///< The most that a group sorts in its cache.
  std::uint64_t room_bytes;  ///< A group's own memory, for its lines or a leaf.
  int digit_bits;
  int mantissa_bits = 0;  ///< Of a logarithmic digit, or 0 if there is none.
  std::uint64_t rounds;
};

inline const compiled_kernel& prepare_serial_radix_sort(const sort_call& sort) {
  return sort.kernel(sort_stage::serial, "radix_sort", 0, [&](program_text& program) {
    const serial_radix_plan plan(sort.call.work(), sort.kind);
    begin_program(program, sort.call.work(), plan.shape, sort.hooks);
    sort.include_range(program);
    plan.define(program);
    for (const kernel_file& file :
         {kernels::radix_serial_digit, kernels::radix_serial_count, kernels::radix_serial_write,
          kernels::radix_serial_leaf, kernels::radix_serial_agenda, kernels::radix_serial}) {
      program.include(file);
    }
    return plan.shape;
  });
}

inline void run_serial_radix_sort(const sort_call& sort) {
  using enum serial_radix_phase;
  kernel_call& call = sort.call;
  const sort_traits& kind = sort.kind;
  const std::uint64_t n = sort.n;
  const workspace& work = call.work();
  const serial_radix_plan plan(work, kind);
  const compiled_kernel& kernel = prepare_serial_radix_sort(sort);

  // A long leaf costs less than the launches of the rounds.
  const bool is_one_leaf = n <= 2 * plan.leaf;
  // Beyond 16 groups, their rooms take at most 2.5% of the range's size.
  const std::uint64_t groups = is_one_leaf ? 1
                                           : std::min({most_groups(work, work.tuned.radix_sort),
                                                       n / plan.leaf, 16 + n / plan.leaf / 40});
  // Several pieces for each group even out their work. A piece's counts take 32 bits.
  const std::uint64_t piece_items =
      std::clamp<std::uint64_t>(sort.mean_length() / (4 * groups), plan.leaf, 1 << 30);
  const buffer& copy = call.scratch(n, kind.item_bytes);
  const buffer& memory = call.scratch(
      is_one_leaf ? n * kind.item_bytes : groups * plan.room_bytes + plan.agenda_bytes(n), 1);

  submission commands(call.queue());
  for (cl_uint segment = 0; segment < sort.parts(); ++segment) {
    const auto launch = [&](serial_radix_phase next, cl_uint round) {
      call.launch(commands, kernel, groups,
                  {copy.get(), memory.get(), n, segment, piece_items, next, round});
    };
    launch(is_one_leaf ? one_leaf : start, 0);
    if (is_one_leaf) continue;
    for (cl_uint round = 0; round < plan.rounds; ++round) {
      for (const serial_radix_phase next : {survey, count, move}) launch(next, round);
    }
    launch(leaves, 0);
  }
}

}  // namespace upsweep::detail::skeleton
