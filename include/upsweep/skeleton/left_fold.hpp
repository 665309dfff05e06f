// The strict left fold. It is serial, because its operator may not be associative.
#pragma once

#include <upsweep/kernel/left_fold.hpp>
#include <upsweep/skeleton/folding.hpp>
#include <upsweep/skeleton/overlap.hpp>

namespace upsweep::detail::skeleton {

inline void run_left_fold(arguments& bound, std::uint64_t n, const device_type& accumulator,
                          bool partial_sum, const typed_hooks& hooks, queue_ref queue) {
  kernel_call call(bound, queue);
  const workspace& work = call.work();
  call.prepare(hooks.types(), "left_fold", [&](program_text& program) {
    const tile_shape shape{.chunk = widest_element(call, accumulator.size) <= 16 ? 16U : 1U};
    program.alias("acc_t", accumulator);
    program.constant("PARTIAL_SUM", partial_sum);
    begin_program(program, work, shape, hooks);
    program.include(kernels::left_fold);
    return shape;
  });
  protect_inputs(call);

  // Short launches, since a display's watchdog ends long ones.
  const std::uint64_t step = work.traits.is_native_cpu ? 1 << 24 : 1 << 15;
  const buffer& saved = call.scratch(1, accumulator.size);
  submission commands(call.queue());
  for (std::uint64_t from = 0; from < n; from += step) {
    call.launch(commands, 1, {saved.get(), n, from, std::min(from + step, n)});
  }
}

/// Folds `n` elements, at least one, in an `Accumulator`. With an initial value, writes the total
/// to `*out`; with `no_initial`, writes every running total.
template <class Accumulator, class In, class Init, class Function, class Out>
void left_fold(const In& in, std::uint64_t n, const Init& init, const Function& function,
               const Out& out, queue_ref queue) {
  static_assert(sizeof(converted<Accumulator, value_of<Out>>) != 0);
  constexpr bool partial_sum = std::is_same_v<Init, no_initial>;
  const auto op = trace<2>(function);
  const auto initial = detail::as_expression(init);
  arguments bound;
  bound.range(in, n, access::read);
  op.bind(bound);
  if constexpr (!partial_sum) {
    initial.bind(bound);
    op.bind(bound);
  }
  bound.range(out, partial_sum ? n : 1, partial_sum ? access::write : access::result);

  const auto define = [&](program_text& program) {
    define_reader<value_of<In>>(program, "input", in);
    define_hook<Accumulator, Accumulator, value_of<In>>(program, "fold", op);
    if constexpr (partial_sum) {
      define_hook<Accumulator, value_of<In>>(program, "start", argument<0>{});
    } else {
      // The first step takes the initial value in its own type.
      define_hook<plain_t<Init>>(program, "initial", initial);
      define_hook<Accumulator, plain_t<Init>, value_of<In>>(program, "first_fold", op);
    }
    define_writer<Accumulator>(program, "output", out);
  };
  run_left_fold(bound, n, type_of<Accumulator>(), partial_sum, define, queue);
}

}  // namespace upsweep::detail::skeleton
