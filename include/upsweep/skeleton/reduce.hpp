// The reduce skeleton: folds a range to one value with an associative operator.
#pragma once

#include <upsweep/kernel/reduce.hpp>
#include <upsweep/skeleton/folding.hpp>

namespace upsweep::detail::skeleton {

inline void run_reduce(arguments& bound, std::uint64_t n, const fold_traits& fold,
                       const typed_hooks& hooks, queue_ref queue) {
  kernel_call call(bound, queue);
  workspace& work = call.work();
  const tile_shape& shape = call.prepare(hooks.types(), "reduce", [&](program_text& program) {
    const std::size_t element_bytes = widest_element(call, fold.bytes);
    tile_shape fitted = fit_shape(work, work.tuned.reduce, element_bytes, element_bytes);
    fit_local_memory(fitted, work,
                     [&](const tile_shape& tried) { return exchange_bytes(work, tried, fold); });
    begin_folding(program, work, fitted, hooks, fold, false);
    program.include(kernels::reduce);
    return fitted;
  });

  const std::uint64_t tile = shape.elements();
  const std::uint64_t lead =
      n > tile && !work.tuned.serial ? lead_for(call, access::read, shape.chunk) : 0;
  const spans split(divide_up(n - lead, tile), work, work.tuned.reduce);
  const auto groups = static_cast<cl_uint>(split.groups);

  submission commands(call.queue());
  board& scratch = work.scratch;
  scratch.begin(call.queue(), commands, groups * fold.slot_bytes());
  const auto launch = [&](std::size_t launched, std::uint64_t span) {
    call.launch(commands, launched, {scratch.memory(), scratch.epoch(), n, lead, span, groups});
  };
  launch(groups, split.tiles_each * tile);
  if (groups > 1 && !work.tuned.single_pass) launch(1, 0);
}

/// Writes the fold of `n` elements, at least one, to `*out`.
template <class Fold, class Out>
void reduce(const Fold& folded, std::uint64_t n, const Out& out, queue_ref queue) {
  using accumulator = typename Fold::accumulator;
  static_assert(sizeof(converted<accumulator, value_of<Out>>) != 0);
  arguments bound;
  folded.bind(bound, n);
  bound.range(out, 1, access::result);
  const auto define = [&](program_text& program, const chunk_shape& chunk) {
    folded.define(program, chunk);
    define_writer<accumulator>(program, chunk, "output", out);
  };
  run_reduce(bound, n, Fold::traits, define, queue);
}

}  // namespace upsweep::detail::skeleton
