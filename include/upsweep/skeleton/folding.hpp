// What the reduce and scan skeletons share: the operator's hooks, the collectives and the board.
#pragma once

#include <upsweep/functional/fold_operator.hpp>
#include <upsweep/iterator/concepts.hpp>
#include <upsweep/kernel/board.hpp>
#include <upsweep/kernel/collectives.hpp>
#include <upsweep/kernel/fold_run.hpp>
#include <upsweep/kernel/totals.hpp>
#include <upsweep/skeleton/layout.hpp>

namespace upsweep::detail::skeleton {

/// In place of an initial value.
struct no_initial {};

/// What a skeleton must know of a `fold`, without its types.
struct fold_traits {
  const device_type& (*accumulator)();
  std::size_t bytes;
  bool is_commutative;
  bool is_floating_sum;
  bool is_exact;  ///< Regrouping never changes a result, not even by rounding.
  bool has_initial;

  /// A slot takes 32 bits of the total to a word, and whole 32-byte sectors: tiles that share a
  /// sector slow each other down.
  std::size_t slot_bytes() const {
    return divide_up(divide_up(is_floating_sum ? 2 * bytes : bytes, 4) * 8, 32) * 32;
  }
};

/// A range, an operator and perhaps an initial value, folded for an output of `Output`s.
template <class In, class Function, class Init, class Output>
class fold {
  static constexpr bool has_initial = !std::is_same_v<Init, no_initial>;
  using op = fold_operator<Function, std::conditional_t<has_initial, plain_t<Init>, value_of<In>>,
                           value_of<In>, Output>;
  using operand = typename converted<value_of<In>, typename op::operand>::type;

 public:
  using accumulator = typename op::accumulator;

  static constexpr fold_traits traits{type_of<accumulator>,
                                      sizeof(accumulator),
                                      op::is_builtin,
                                      op::is_floating_sum,
                                      std::is_integral_v<accumulator>,
                                      has_initial};

  fold(const In& in, const Init& init, const Function& function)
      : in_(in), init_(plain(init)), op_(function) {}

  void bind(arguments& bound, std::uint64_t n) const {
    bound.range(in_, n, access::read);
    op_.bind(bound);
    if constexpr (has_initial) bound.value(init_);
  }

  /// Defines `input_…`, `combine` and `initial`.
  UPSWEEP_COLD void define(program_text& program, const chunk_shape& chunk) const {
    define_reader<accumulator, operand>(program, chunk, "input", in_);
    op_.define(program);
    if constexpr (has_initial) {
      define_hook<accumulator>(program, "initial", make_node(cast_op<operand>{}, init_));
    }
  }

 private:
  const In& in_;
  plain_t<Init> init_;
  op op_;
};

inline bool uses_lanes(const program_text& program) {
  return program.has_constant("HAS_combine16");
}

inline std::size_t warp_size(const workspace& work, const tile_shape& shape) {
  return uses_ptx(work) && shape.group_size >= 32 ? 32 : 1;
}

/// An upper bound on the size of `partial_t`.
inline std::size_t partial_bytes(const fold_traits& fold) {
  return divide_up(fold.bytes, 4) * 4 + std::max<std::size_t>(4, fold.accumulator().alignment);
}

/// An upper bound on the size of `exchange_t`.
inline std::size_t exchange_bytes(const workspace& work, const tile_shape& shape,
                                  const fold_traits& fold) {
  const std::size_t warp = warp_size(work, shape);
  return ((warp > 1 ? shape.group_size / warp : 2 * shape.group_size) + 2) * partial_bytes(fold);
}

/// Shrinks `shape` until `local_bytes(shape)` fits the device.
template <class LocalBytes>
UPSWEEP_COLD void fit_local_memory(tile_shape& shape, const workspace& work,
                                   LocalBytes local_bytes) {
  constexpr std::size_t runtime_share = 64;
  while (local_bytes(shape) + runtime_share > work.traits.local_bytes) {
    if (shape.group_size == 1) {
      fail<unsupported>("the accumulator needs $0 bytes of local memory, and $1 has $2",
                        {local_bytes(shape), work.traits.name, work.traits.local_bytes});
    }
    if (shape.rows > 1 &&
        local_bytes(tile_shape{shape.group_size, shape.chunk, 1}) < local_bytes(shape)) {
      --shape.rows;
    } else {
      shape.group_size /= 2;
    }
  }
}

UPSWEEP_COLD inline void begin_folding(program_text& program, const workspace& work,
                                       const tile_shape& shape, const typed_hooks& hooks,
                                       const fold_traits& fold, bool segmented) {
  program.constant("WARP_SIZE", warp_size(work, shape));
  program.constant("SINGLE_PASS", work.tuned.single_pass);
  program.constant("BOARD_HEADER_WORDS", board::header_bytes / 8);
  program.constant("SLOT_WORDS", fold.slot_bytes() / 8);
  program.constant("SEGMENTED", segmented);
  program.constant("HAS_INITIAL", fold.has_initial);
  program.constant("COMMUTATIVE", fold.is_commutative);
  program.constant("EXACT", fold.is_exact);
  program.constant("FLOATING_SUM", fold.is_floating_sum);
  begin_program(program, work, shape, hooks);
  program.constant("LANEWISE", uses_lanes(program));
  if (uses_lanes(program)) {
    program.add_code(
        format("typedef $016 lanes_t;\ntypedef $116 mask_t;\ntypedef $1 mask_lane_t;\n",
               {fold.accumulator().name, mask_name(fold.bytes)}));
  }
  for (const kernel_file& file :
       {kernels::totals, kernels::collectives, kernels::board, kernels::fold_run}) {
    program.include(file);
  }
}

}  // namespace upsweep::detail::skeleton
