// What the skeletons that fold share: the operator's hooks, the collectives and the board.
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
struct no_initial : lambda::expression_base {};

/// What a skeleton must know of a `fold`, without its types.
struct fold_traits {
  const device_type& (*accumulator)();
  std::size_t bytes;
  bool is_commutative;
  bool is_floating_sum;
  bool is_exact;  ///< Regrouping never changes a result, not even by rounding.
  bool has_initial;
  bool packs_slots = false;    ///< Whether a group posts many bare values, side by side.
  bool adds_integers = false;  ///< Whether a total is one integer, and the operator adds.

  /// A slot takes 32 bits of the total to a word, and whole 32-byte sectors: tiles that share a
  /// sector slow each other down.
  std::size_t slot_bytes() const {
    if (packs_slots) return divide_up(bytes, 4) * 8;
    return divide_up(divide_up(is_floating_sum ? 2 * bytes : bytes, 4) * 8, 32) * 32;
  }
};

/// A range, an operator and perhaps an initial value, folded for an output of `Output`s.
template <class In, class Function, class Init, class Output>
class fold {
  static constexpr bool has_initial = !std::is_same_v<Init, no_initial>;

 public:
  using op = fold_operator<Function, std::conditional_t<has_initial, plain_t<Init>, value_of<In>>,
                           value_of<In>, Output>;
  using operand = typename converted<value_of<In>, typename op::operand>::type;
  using accumulator = typename op::accumulator;

  static constexpr fold_traits traits{type_of<accumulator>,
                                      sizeof(accumulator),
                                      op::is_builtin,
                                      op::is_floating_sum,
                                      std::is_integral_v<accumulator>,
                                      has_initial,
                                      false,
                                      op::is_integer_sum};

  fold(const In& in, const Init& init, const Function& function)
      : in_(in), init_(detail::as_expression(init)), op_(function) {}

  void bind(arguments& bound, std::uint64_t n) const {
    bound.range(in_, n, access::read);
    bind_operator(bound);
  }

  /// Binds all that the input's containers hold, and returns how many elements that is.
  std::uint64_t bind_all(arguments& bound) const {
    const std::uint64_t held = bound.open_range(in_, arguments::endless, access::look_around);
    bind_operator(bound);
    return held;
  }

  /// Defines `input_…`, `initial`, the accumulator's `type` and the operator's `hook`.
  UPSWEEP_COLD void define(program_text& program, const char* type = "acc_t",
                           const char* hook = "combine") const {
    define_reader<accumulator, operand>(program, "input", in_);
    op_.define(program, type, hook);
    if constexpr (has_initial) {
      define_hook<accumulator>(program, "initial", make_node(cast_op<operand>{}, init_));
    }
  }

 private:
  void bind_operator(arguments& bound) const {
    op_.bind(bound);
    if constexpr (has_initial) init_.bind(bound);
  }

  const In& in_;
  expression_for<Init> init_;
  op op_;
};

inline bool uses_lanes(const program_text& program) {
  return program.has_constant("HAS_combine16");
}

inline std::size_t warp_size(const workspace& work, const tile_shape& shape) {
  return uses_ptx(work) && shape.group_size >= 32 ? 32 : 1;
}

/// Chooses the form of collectives.hpp, which a program includes once it has `partial_t` and
/// `join`.
UPSWEEP_COLD inline void choose_collectives(program_text& program, const workspace& work,
                                            const tile_shape& shape, bool adds_integers) {
  const auto uses = [&](collective_form form) {
    return work.tuned.collectives == form && shape.group_size > 1 &&
           can_use(work.traits, work.tuned, form);
  };
  const bool sub_groups = uses(collective_form::sub_group);
  const bool group_functions = uses(collective_form::work_group) && adds_integers;
  program.constant("WARP_SIZE", warp_size(work, shape));
  program.constant("SUB_GROUPS", sub_groups);
  program.constant("GROUP_FUNCTIONS", group_functions);
  program.needs_newer_language = sub_groups || group_functions;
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

/// Starts a program whose groups pass totals to each other. If the hooks define no `acc_t` and
/// `combine`, the file `own_total` does.
UPSWEEP_COLD inline void begin_totals(program_text& program, const workspace& work,
                                      const tile_shape& shape, const typed_hooks& hooks,
                                      const fold_traits& fold, bool segmented,
                                      const kernel_file* own_total = nullptr) {
  choose_collectives(program, work, shape, fold.adds_integers && !segmented);
  program.constant("SINGLE_PASS", work.tuned.single_pass);
  program.constant("BOARD_HEADER_WORDS", board::header_bytes / 8);
  program.constant("SLOT_WORDS", fold.slot_bytes() / 8);
  program.constant("SEGMENTED", segmented);
  program.constant("HAS_INITIAL", fold.has_initial);
  program.constant("COMMUTATIVE", fold.is_commutative);
  program.constant("EXACT", fold.is_exact);
  program.constant("FLOATING_SUM", fold.is_floating_sum);
  begin_program(program, work, shape, hooks);
  if (own_total != nullptr) program.include(*own_total);
  for (const kernel_file& file : {kernels::totals, kernels::collectives, kernels::board}) {
    program.include(file);
  }
}

/// The same, for a program that folds its input.
UPSWEEP_COLD inline void begin_folding(program_text& program, const workspace& work,
                                       const tile_shape& shape, const typed_hooks& hooks,
                                       const fold_traits& fold, bool segmented) {
  begin_totals(program, work, shape, hooks, fold, segmented);
  program.constant("LANEWISE", uses_lanes(program));
  if (uses_lanes(program) && has_lanes(fold.accumulator())) {
    program.add_code(
        format("typedef $016 lanes_t;\ntypedef $116 mask_t;\ntypedef $1 mask_lane_t;\n",
               {fold.accumulator().name, mask_name(fold.bytes)}));
  }
  program.include(kernels::fold_run);
}

/// The shape of a kernel whose only local memory is for a collective.
UPSWEEP_COLD inline tile_shape fit_reduction(const kernel_call& call, const tile_policy& policy,
                                             const fold_traits& fold, std::size_t value_bytes) {
  const std::size_t element_bytes = widest_element(call, value_bytes);
  tile_shape shape = fit_shape(call.work(), policy, element_bytes, element_bytes);
  fit_local_memory(shape, call.work(), [&](const tile_shape& tried) {
    return exchange_bytes(call.work(), tried, fold);
  });
  return shape;
}

/// Launches a kernel that ends in `fold_groups`. Its parameters start with the board, `groups`, and
/// whether this is the first pass.
inline void launch_reduction(kernel_call& call, const fold_traits& fold, std::uint64_t groups,
                             kernel_call::parameters own) {
  submission commands(call.queue());
  board& scratch = call.work().scratch;
  scratch.begin(call.queue(), commands, groups * fold.slot_bytes());
  const auto launch = [&](std::size_t launched, cl_int is_first_pass) {
    call.launch(commands, launched,
                {scratch.memory(), scratch.epoch(), static_cast<cl_uint>(groups), is_first_pass},
                own);
  };
  launch(groups, 1);
  if (groups > 1 && !call.work().tuned.single_pass) launch(1, 0);
}

}  // namespace upsweep::detail::skeleton
