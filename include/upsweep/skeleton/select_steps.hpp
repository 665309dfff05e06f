// Plans and launches the steps of a selection by radix.
//
// The first k items lie in the k blocks whose least keys come first. So for a small k, one read
// finds each block's least key, a selection among those lists the blocks, and a second selection
// reads only them.
#pragma once

#include <upsweep/kernel/select.hpp>
#include <upsweep/kernel/select_digits.hpp>
#include <upsweep/kernel/select_keys.hpp>
#include <upsweep/skeleton/counted_output.hpp>
#include <upsweep/skeleton/sort_job.hpp>

namespace upsweep::detail::skeleton {

/// What a launch works on. From `keys` on, the members are offsets in the scratch memory, or 0.
struct select_plan {
  cl_ulong n;          ///< The input's length.
  cl_ulong count;      ///< The keys to choose from.
  cl_ulong k;          ///< The keys to choose.
  cl_ulong front;      ///< k if the chosen items will move to the front, and else 0.
  cl_ulong span;       ///< The keys of each group.
  cl_ulong spare;      ///< The candidates that each group has room for.
  cl_ulong keys;       ///< Read instead of the input.
  cl_ulong blocks;     ///< The blocks of the input that are read.
  cl_ulong positions;  ///< Receives the chosen keys' positions, or the blocks' least keys.
  cl_ulong holes;
  cl_ulong totals;
  cl_ulong parts;
};

/// Chooses `k` of `n` items, where `0 < k <= n`. The constructor builds the kernel and takes all
/// memory.
class select_steps {
 public:
  select_steps(kernel_call& call, std::uint64_t n, std::uint64_t k, bool in_place,
               const sort_traits& kind, const typed_hooks& hooks)
      : call_(call), work_(call.work()), kind_(kind) {
    const auto prepare = [&](bool only_minima) {
      const std::uint64_t stage = count_bytes(n) + (only_minima ? 1 : 0);
      return &call.prepare_stage(hooks.types(), stage, "select_step", [&](program_text& program) {
        program.constant("IN_PLACE", in_place);
        program.constant("ONLY_MINIMA", only_minima);
        return generate(program, count_bytes(n), hooks);
      });
    };
    kernel_ = prepare(false);
    // Alone, this step needs half the registers, so twice as many loads are in flight.
    const compiled_kernel* minima = uses_ptx(work_) ? prepare(true) : kernel_;
    const std::uint64_t block = block_of(kernel_->shape);
    const std::uint64_t front = in_place ? k : 0;
    const std::uint64_t blocks = k + divide_up(front, block);
    const bool by_blocks = blocks <= n / block / 2 && n / least_span() >= 2 * most_spans();

    const std::uint64_t totals_bytes = passes() * (2 * (bins() + 1) + 4) * sizeof(cl_uint);
    const std::uint64_t totals = take((by_blocks ? 2 : 1) * totals_bytes);
    zeroed_bytes_ = bytes_;
    if (by_blocks) {
      minima_kernel_ = minima;
      minima_ = plan_for(n, n, 0, front);
      of_blocks_ = plan_for(n, divide_up(n, block), blocks, 0);
      of_blocks_.keys = minima_.positions = take(of_blocks_.count * kind.bits_bytes());
      of_blocks_.positions = take(blocks * count_bytes(n));
      of_blocks_.totals = totals + totals_bytes;
    }
    of_items_ = plan_for(n, by_blocks ? blocks * block : n, k, front);
    of_items_.blocks = of_blocks_.positions;
    of_items_.totals = totals;
    if (in_place) {
      of_items_.positions = take(std::min(k, n - k) * count_bytes(n));
      of_items_.holes = take(std::min(k, n - k) * count_bytes(n));
    }
    of_blocks_.parts = of_items_.parts =
        take(std::max(parts_bytes(of_items_), by_blocks ? parts_bytes(of_blocks_) : 0));
    scratch_ = &call.scratch(bytes_, 1).state();
  }

  /// Copies the chosen items to `kept`, unless that is null, in the order that they have now.
  void choose(cl_mem kept) const {
    zero_bytes(call_.queue(), {*scratch_, 0}, zeroed_bytes_);
    submission commands(call_.queue());
    if (minima_kernel_ != nullptr) {
      launch(commands, minima_, find_minima, nullptr);
      choose(commands, of_blocks_, nullptr);
    }
    choose(commands, of_items_, kept);
  }

  /// The front becomes a copy of `kept`. If that is null, the kth item ends the front.
  void move_to_front(cl_mem kept) const {
    const select_plan& plan = of_items_;
    const std::uint64_t share = work_.tuned.serial ? least_span() : kernel_->shape.group_size;
    const std::uint64_t groups = std::min(divide_up(plan.k, share), most_spans());
    submission commands(call_.queue());
    launch(commands, plan, fill_holes, kept, groups);
    launch(commands, plan, order_front, kept, kept != nullptr ? groups : 1);
  }

 private:
  /// Passes over digits are steps 0 and up.
  enum step : cl_int { find_minima = -1, choose_keys = -2, fill_holes = -3, order_front = -4 };

  std::size_t passes() const {
    return divide_up(kind_.key_bits, work_.traits.local_bytes >= 32 << 10 ? 11 : 8);
  }
  std::size_t digit_bits() const { return divide_up(kind_.key_bits, passes()); }
  std::size_t bins() const { return std::size_t{1} << digit_bits(); }
  std::uint64_t most_spans() const { return most_groups(work_, work_.tuned.select); }

  static std::uint64_t block_of(const tile_shape& shape) {
    return std::min<std::uint64_t>(shape.elements(), 128);
  }

  /// A CPU's thread is worth waking only for many tiles.
  std::uint64_t least_span() const {
    const std::uint64_t tile = kernel_->shape.elements();
    if (!work_.tuned.serial) return tile;
    return tile * (work_.tuned.select.item_bytes / (tile * kind_.item_bytes) + 1);
  }

  UPSWEEP_COLD tile_shape generate(program_text& program, std::size_t count_size,
                                   const typed_hooks& hooks) const {
    tile_shape shape = fit_shape(work_, work_.tuned.select, widest_element(call_, kind_.item_bytes),
                                 std::max(kind_.item_bytes, kind_.bits_bytes()));
    // A work-item's keys are the bits of a mask.
    shape.rows = work_.tuned.serial ? 64 / shape.chunk : std::min(shape.rows, 32 / shape.chunk);
    fit_local_memory(shape, work_, [&](const tile_shape& tried) {
      const std::size_t totals = warp_size(work_, tried) > 1 ? 32 : 2 * tried.group_size;
      return (totals + 2) * 2 * count_size + (bins() + 32) * sizeof(cl_uint) +
             tried.group_size * (tried.rows * kind_.bits_bytes() + count_size + sizeof(cl_uint)) +
             tried.elements() / 128 * kind_.bits_bytes();
    });
    shape.rows = std::bit_floor(shape.rows);

    program.alias("count_t", count_size == 8 ? type_of<cl_ulong>() : type_of<cl_uint>());
    choose_collectives(program, work_, shape, false);
    program.own_argument_bytes = 3 * sizeof(cl_mem) + sizeof(select_plan);
    program.constant("PASSES", passes());
    program.constant("DIGIT_BITS", digit_bits());
    program.constant("BLOCK", block_of(shape));
    program.constant("FIND_MINIMA", cl_int{find_minima});
    program.constant("CHOOSE_KEYS", cl_int{choose_keys});
    program.constant("FILL_HOLES", cl_int{fill_holes});
    program.constant("ORDER_FRONT", cl_int{order_front});
    begin_program(program, work_, shape, hooks);
    for (const kernel_file& file :
         {kernels::select_total, kernels::collectives, kernels::select_keys, kernels::select_digits,
          kernels::select}) {
      program.include(file);
    }
    return shape;
  }

  select_plan plan_for(std::uint64_t n, std::uint64_t count, std::uint64_t k,
                       std::uint64_t front) const {
    constexpr std::uint64_t longest_span = 1U << 31;  // a group counts in 32 bits
    const std::uint64_t unit = least_span();
    const spans split(divide_up(count, unit), work_, work_.tuned.select);
    const std::uint64_t span = unit * std::min(split.tiles_each, divide_up(longest_span, unit));
    // The second pass is the first that can collect candidates, for the third.
    return {n, count, k, front, span, passes() > 2 ? span / 64 : 0, 0, 0, 0, 0, 0, 0};
  }

  std::uint64_t parts_bytes(const select_plan& plan) const {
    return divide_up(plan.count, plan.span) *
           ((bins() + 2) * sizeof(cl_uint) + plan.spare * kind_.bits_bytes());
  }

  /// The offset of a new region of the scratch memory.
  std::uint64_t take(std::uint64_t bytes) {
    return std::exchange(bytes_, bytes_ + divide_up(bytes, line_bytes) * line_bytes);
  }

  void choose(submission& commands, const select_plan& plan, cl_mem kept) const {
    for (cl_int pass = 0; pass < static_cast<cl_int>(passes()); ++pass) {
      launch(commands, plan, pass, nullptr);
    }
    launch(commands, plan, choose_keys, kept);
  }

  void launch(submission& commands, const select_plan& plan, cl_int what, cl_mem kept,
              std::uint64_t groups = 0) const {
    call_.launch(commands, what == find_minima ? *minima_kernel_ : *kernel_,
                 groups != 0 ? groups : divide_up(plan.count, plan.span),
                 {scratch_->object.get(), kept, plan, what});
  }

  static constexpr std::uint64_t line_bytes = 128;

  kernel_call& call_;
  const workspace& work_;
  sort_traits kind_;
  const compiled_kernel* kernel_ = nullptr;
  const compiled_kernel* minima_kernel_ = nullptr;  // null if all the input is chosen from
  std::uint64_t bytes_ = line_bytes;                // the kernel's header comes first
  std::uint64_t zeroed_bytes_ = 0;
  buffer_state* scratch_ = nullptr;
  select_plan minima_{};
  select_plan of_blocks_{};
  select_plan of_items_{};
};

}  // namespace upsweep::detail::skeleton
