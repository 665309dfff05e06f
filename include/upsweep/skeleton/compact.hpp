// The scan's compacting sink: selection, partition, and reduction of runs, each in one pass.
#pragma once

#include <upsweep/kernel/compact.hpp>
#include <upsweep/kernel/pack_room.hpp>
#include <upsweep/kernel/pack_serial.hpp>
#include <upsweep/kernel/pack_shared.hpp>
#include <upsweep/skeleton/counted_output.hpp>
#include <upsweep/skeleton/overlap.hpp>
#include <upsweep/skeleton/small_code.hpp>

namespace upsweep::detail::skeleton {

struct compact_traits {
  std::size_t key_bytes;
  bool looks_behind;
  bool splits;
  const fold_traits* fold;

  const tile_policy& policy(const workspace& work) const {
    return fold != nullptr ? work.tuned.reduce_by_key : work.tuned.compact;
  }
};

UPSWEEP_COLD inline tile_shape generate_compact(program_text& program, const kernel_call& call,
                                                std::uint64_t n, const compact_traits& kind,
                                                const typed_hooks& hooks) {
  const workspace& work = call.work();
  const bool serial = work.tuned.serial;
  const fold_traits tally = tally_traits(n, kind.fold);
  const std::size_t value_bytes = kind.fold != nullptr ? kind.fold->bytes : 0;
  const std::size_t staged_bytes = kind.key_bytes * (serial && kind.splits ? 2 : 1) + value_bytes;
  const std::size_t in_registers =
      std::max<std::size_t>(kind.key_bytes, 4) + divide_up(value_bytes, 4) * 4;
  tile_shape shape =
      with_small_code(work, fit_shape(work, kind.policy(work), widest_element(call, kind.key_bytes),
                                      serial ? staged_bytes : in_registers));
  limit_item_elements(shape, work, 64);
  fit_local_memory(shape, work, [&](const tile_shape& tried) {
    return chain_bytes(work, tried, tally) + 2 * tally.bytes +
           (tried.elements() + 2) * staged_bytes + (serial ? 0 : strips_bytes(tried, tally, false));
  });

  program.constant("LOOKS_BEHIND", kind.looks_behind);
  program.constant("SPLITS", kind.splits);
  set_prefetch_distance(program, call, shape);
  begin_tally(program, work, shape, hooks, n, kind.fold);
  if (!serial) program.include(kernels::strips);
  program.include(kernels::pack_room);
  program.include(serial ? kernels::pack_serial : kernels::pack_shared);
  program.include(kernels::compact);
  return shape;
}

inline void run_compact(arguments& bound, std::uint64_t n, std::uint64_t kept_room,
                        std::uint64_t other_room, const compact_traits& kind,
                        const typed_hooks& hooks, answer& kept) {
  bound.depends_on(count_bytes(n));
  kernel_call call(bound, kept.queue_for(bound));
  const workspace& work = call.work();
  const tile_shape& shape = call.prepare(hooks.types(), "compact", [&](program_text& program) {
    return generate_compact(program, call, n, kind, hooks);
  });
  // Without a single pass's order, a tile could overwrite what an earlier one has yet to read.
  protect_inputs(call, work.tuned.single_pass || n <= shape.elements());

  const output_guard guard(call, kept, std::min(kept_room, other_room) < n);
  const cl_int streaming = should_stream(call);
  const cl_int in_place = overwrites_input(call.streams(), false);
  kept.take(call, [&](const cl_mem& words) {
    launch_chain(call, kind.policy(work), tally_traits(n, kind.fold),
                 divide_up(n, shape.elements()),
                 {words, n, kept_room, other_room, streaming, in_place});
  });
  guard.check(kept[0], kept_room);
  guard.check(kind.splits ? n - kept[0] : kept[0], other_room);
}

/// What becomes of the keys that are not kept: nothing.
struct drop_others {
  static constexpr bool splits = false;
  static constexpr const fold_traits* runs = nullptr;

  static std::uint64_t bind(arguments& /*bound*/, std::uint64_t n) { return n; }
  template <class Key>
  static void define(program_text& /*program*/) {}
};

/// They go to `out`.
template <class Out>
struct split_others {
  static constexpr bool splits = true;
  static constexpr const fold_traits* runs = nullptr;

  std::uint64_t bind(arguments& bound, std::uint64_t n) const {
    return bound.open_range(out, n, access::write);
  }
  template <class Key>
  void define(program_text& program) const {
    static_assert(sizeof(stored_t<Key, Out>) != 0);
    define_writer<Key>(program, "other", out);
  }

  const Out& out;
};

/// They continue the run of the last kept key, and the fold of each run's values goes to `out`.
template <class Fold, class Out>
struct fold_runs {
  static constexpr bool splits = false;
  static constexpr const fold_traits* runs = &Fold::traits;

  std::uint64_t bind(arguments& bound, std::uint64_t n) const {
    values.bind(bound, n);
    return bound.open_range(out, n, access::write);
  }
  template <class Key>
  void define(program_text& program) const {
    static_assert(sizeof(stored_t<typename Fold::accumulator, Out>) != 0);
    values.define(program, "value_t", "fold");
    define_writer<typename Fold::accumulator>(program, "other", out);
  }

  const Fold& values;
  const Out& out;
};

/// Writes to `out` each key for which `keeps(previous key, key)` holds, and answers how many.
/// Only with `LooksBehind` may `keeps` use the previous key; then the first key is always kept.
template <bool LooksBehind, class Keys, class Keeps, class Out, class Others = drop_others>
void compact(const Keys& keys, std::uint64_t n, const Keeps& keeps, const Out& out, answer& kept,
             const Others& others = {}) {
  using key = value_of<Keys>;
  static_assert(sizeof(stored_t<key, Out>) != 0);
  if (n == 0) return;
  // In place, a tile's previous key may be overwritten first, so that must leave it as it is.
  constexpr bool works_in_place = !LooksBehind || std::is_convertible_v<Out, Keys>;
  arguments bound;
  bound.range(keys, n, works_in_place ? access::read : access::look_around);
  keeps.bind(bound);
  const std::uint64_t kept_room = bound.open_range(out, n, access::write);
  const std::uint64_t other_room = others.bind(bound, n);
  const auto define = [&](program_text& program) {
    define_reader<key>(program, "keys", keys);
    define_hook<bool, key, key>(program, "keeps", keeps);
    define_writer<key>(program, "kept", out);
    others.template define<key>(program);
  };
  run_compact(bound, n, kept_room, other_room,
              {sizeof(key), LooksBehind, Others::splits, Others::runs}, define, kept);
}

}  // namespace upsweep::detail::skeleton
