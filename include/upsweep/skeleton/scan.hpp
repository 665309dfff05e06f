// The scan skeleton: running totals of a range, or of each of its segments.
#pragma once

#include <upsweep/iterator/facade.hpp>
#include <upsweep/kernel/scan.hpp>
#include <upsweep/kernel/scan_chunk.hpp>
#include <upsweep/kernel/scan_elements.hpp>
#include <upsweep/kernel/scan_lanes.hpp>
#include <upsweep/kernel/scan_tile_serial.hpp>
#include <upsweep/kernel/scan_tile_shared.hpp>
#include <upsweep/skeleton/chain.hpp>
#include <upsweep/skeleton/overlap.hpp>
#include <upsweep/skeleton/small_code.hpp>

namespace upsweep::detail::skeleton {

enum class scan_kind : bool { inclusive, exclusive };

/// The whole range is one segment.
struct unsegmented {};

/// A segment starts at each `i` for which `starts(keys[i - 1], keys[i])` holds.
template <class Keys, class Starts, access Use>
struct segments {
  void bind(arguments& bound, std::uint64_t n) const {
    bound.range(keys, n, Use);
    starts.bind(bound);
  }

  UPSWEEP_COLD void define(program_text& program) const {
    using key = value_of<Keys>;
    define_reader<key>(program, "keys", keys);
    define_hook<bool, key, key>(program, "starts_segment", starts);
  }

  const Keys& keys;
  Starts starts;
};

/// Segments that start where a flag is not zero.
template <class Flags>
auto by_flags(const Flags& flags) {
  return segments<Flags, argument<1>, access::read>{flags, {}};
}

/// Segments that are runs of `equal` neighbours.
template <class Keys, class Equal>
auto by_keys(const Keys& keys, const Equal& equal) {
  const auto differ = !trace<2>(equal);
  return segments<Keys, std::remove_const_t<decltype(differ)>, access::look_around>{keys, differ};
}

struct scan_traits {
  const fold_traits& fold;
  scan_kind kind;
  bool segmented;

  const tile_policy& policy(const workspace& work) const {
    if (segmented) return work.tuned.segmented_scan;
    const bool is_heavy = fold.is_floating_sum || fold.bytes == 1 || fold.bytes > 8;
    return is_heavy ? work.tuned.heavy_scan : work.tuned.scan;
  }
};

UPSWEEP_COLD inline tile_shape generate_scan(program_text& program, const kernel_call& call,
                                             const scan_traits& scan, const typed_hooks& hooks) {
  const workspace& work = call.work();
  const fold_traits& fold = scan.fold;
  const bool serial = work.tuned.serial;
  const std::size_t element_bytes = widest_element(call, fold.bytes);
  // A CPU's tile must fit its cache; a GPU's, its registers of 4 bytes each.
  tile_shape shape = with_small_code(
      work, fit_shape(work, scan.policy(work), element_bytes,
                      serial ? element_bytes : std::max<std::size_t>(fold.bytes, 4)));
  limit_item_elements(shape, work, 64);

  fit_local_memory(shape, work, [&](const tile_shape& tried) {
    return chain_bytes(work, tried, fold) +
           (serial ? 0 : strips_bytes(tried, fold, scan.segmented));
  });

  program.constant("EXCLUSIVE", scan.kind == scan_kind::exclusive);
  set_prefetch_distance(program, call, shape);
  begin_folding(program, work, shape, hooks, fold, scan.segmented);
  include_chain(program, work, shape, fold);
  if (!serial) program.include(kernels::strips);
  program.include(kernels::scan_elements);
  program.include(uses_lanes(program) ? kernels::scan_lanes : kernels::scan_chunk);
  program.include(serial ? kernels::scan_tile_serial : kernels::scan_tile_shared);
  program.include(kernels::scan);
  return shape;
}

inline void run_scan(arguments& bound, std::uint64_t n, const scan_traits& scan,
                     const typed_hooks& hooks, queue_ref queue) {
  kernel_call call(bound, queue);
  const workspace& work = call.work();
  const tile_shape& shape = call.prepare(hooks.types(), "scan", [&](program_text& program) {
    return generate_scan(program, call, scan, hooks);
  });
  protect_inputs(call);

  std::uint64_t lead = lead_for(call, access::write, shape.chunk);
  if (work.tuned.serial) {
    lead = std::min(n, lead != 0 ? lead : shape.chunk);  // keeps element 0 out of the tiles
  } else if (n <= shape.elements()) {
    lead = 0;
  }
  const std::uint64_t tiles = std::max<std::uint64_t>(1, divide_up(n - lead, shape.elements()));
  const cl_int streaming = should_stream(call);
  launch_chain(call, scan.policy(work), scan.fold, tiles, {n, lead, streaming});
}

/// Calls `run(bound, fold's traits, whether it is segmented, hooks)` for a scan of `n` elements.
template <class In, class Out, class Init, class Function, class Segments, class Run>
void bind_scan(const In& first, std::uint64_t n, const Out& out, const Init& init,
               const Function& function, const Segments& cuts, Run run) {
  using folding = fold<In, Function, Init, value_of<Out>>;
  using accumulator = typename folding::accumulator;
  static_assert(sizeof(converted<accumulator, value_of<Out>>) != 0);
  constexpr bool segmented = !std::is_same_v<Segments, unsegmented>;
  if (n == 0) return;

  const folding folded(first, init, function);
  arguments bound;
  folded.bind(bound, n);
  if constexpr (segmented) cuts.bind(bound, n);
  bound.range(out, n, access::write);
  const auto define = [&](program_text& program) {
    folded.define(program);
    if constexpr (segmented) cuts.define(program);
    define_writer<accumulator>(program, "output", out);
  };
  run(bound, folding::traits, segmented, define);
}

/// Scans `n` elements into `out`, starting each segment from `init`. Returns the output's end.
template <scan_kind Kind, class In, class Out, class Init, class Function,
          class Segments = unsegmented>
Out scan(const In& first, std::uint64_t n, const Out& out, const Init& init,
         const Function& function, queue_ref queue, const Segments& cuts = {}) {
  bind_scan(
      first, n, out, init, function, cuts,
      [&](arguments& bound, const fold_traits& fold, bool segmented, const typed_hooks& hooks) {
        run_scan(bound, n, {fold, Kind, segmented}, hooks, queue);
      });
  return after(out, n);
}

}  // namespace upsweep::detail::skeleton
