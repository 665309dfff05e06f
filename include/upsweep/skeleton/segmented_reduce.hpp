// The merge path's use for balancing: folds segments of any lengths at one speed.
#pragma once

#include <upsweep/kernel/bisect.hpp>
#include <upsweep/kernel/segment_fold_serial.hpp>
#include <upsweep/kernel/segment_fold_shared.hpp>
#include <upsweep/kernel/segment_span.hpp>
#include <upsweep/kernel/segmented_reduce.hpp>
#include <upsweep/skeleton/chain.hpp>
#include <upsweep/skeleton/overlap.hpp>

namespace upsweep::detail::skeleton {

UPSWEEP_COLD inline tile_shape generate_segmented_reduce(program_text& program,
                                                         const workspace& work,
                                                         std::size_t element_bytes,
                                                         const fold_traits& fold,
                                                         const typed_hooks& hooks) {
  const bool serial = work.tuned.serial;
  tile_shape shape = fit_shape(work, work.tuned.segmented_reduce, element_bytes,
                               serial ? element_bytes : std::max<std::size_t>(fold.bytes, 4));
  limit_item_elements(shape, work, 32);
  fit_local_memory(shape, work, [&](const tile_shape& tried) {
    const std::size_t totals =
        serial ? std::min<std::size_t>(tried.elements(), 1024) : tried.elements() * 33 / 32;
    return chain_bytes(work, tried, fold) + 2 * partial_bytes(fold) + tried.group_size * 4 +
           (totals + 4) * fold.bytes;
  });
  begin_folding(program, work, shape, hooks, fold, true);
  include_chain(program, work, shape, fold);
  program.include(kernels::bisect);
  program.include(kernels::segment_span);
  program.include(serial ? kernels::segment_fold_serial : kernels::segment_fold_shared);
  program.include(kernels::segmented_reduce);
  return shape;
}

/// The offsets are on the device, so only `limit`, the values that exist, bounds the work here.
inline void run_segmented_reduce(arguments& bound, std::uint64_t segments, std::uint64_t limit,
                                 std::size_t element_bytes, const fold_traits& fold,
                                 const typed_hooks& hooks, queue_ref queue) {
  kernel_call call(bound, queue);
  const workspace& work = call.work();
  const tile_shape& shape =
      call.prepare(hooks.types(), "segmented_reduce", [&](program_text& program) {
        return generate_segmented_reduce(program, work, element_bytes, fold, hooks);
      });
  protect_inputs(call);

  const tile_policy& policy = work.tuned.segmented_reduce;
  const std::uint64_t spans =
      std::min(divide_up(limit + segments, shape.elements()), most_groups(work, policy));
  launch_chain(call, policy, fold, spans, {segments, limit});
}

/// Folds `segments` segments, whose bounds are one more offsets, into `out`.
template <class In, class Offsets, class Out, class Init, class Function>
void segmented_reduce(const In& values, const Offsets& offsets, std::uint64_t segments,
                      const Out& out, const Init& init, const Function& function, queue_ref queue) {
  using folding = fold<In, Function, Init, value_of<Out>>;
  using accumulator = typename folding::accumulator;
  static_assert(sizeof(stored_t<accumulator, Out>) != 0);
  if (segments == 0) return;
  const folding folded(values, init, function);
  arguments bound;
  const std::uint64_t limit = folded.bind_all(bound);
  bound.range(offsets, segments + 1, access::look_around);
  bound.range(out, segments, access::write);
  const auto define = [&](program_text& program) {
    folded.define(program);
    define_reader<cl_long>(program, "offsets", offsets);
    define_writer<accumulator>(program, "output", out);
  };
  run_segmented_reduce(bound, segments, limit, sizeof(value_of<In>), folding::traits, define,
                       queue);
}

}  // namespace upsweep::detail::skeleton
