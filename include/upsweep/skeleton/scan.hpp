// The scan skeleton: running totals of a range, or of each of its segments.
#pragma once

#include <upsweep/iterator/facade.hpp>
#include <upsweep/kernel/chain.hpp>
#include <upsweep/kernel/scan.hpp>
#include <upsweep/kernel/scan_chunk.hpp>
#include <upsweep/kernel/scan_elements.hpp>
#include <upsweep/kernel/scan_lanes.hpp>
#include <upsweep/kernel/scan_tile_serial.hpp>
#include <upsweep/kernel/scan_tile_shared.hpp>
#include <upsweep/skeleton/folding.hpp>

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

  UPSWEEP_COLD void define(program_text& program, const chunk_shape& chunk) const {
    using key = value_of<Keys>;
    define_reader<key>(program, chunk, "keys", keys);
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
  return segments<Keys, std::remove_const_t<decltype(differ)>, access::look_behind>{keys, differ};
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

/// With one group to a tile, a group's number can stand in for a ticket.
inline bool groups_start_in_order(const workspace& work) {
  return work.tuned.single_pass && !work.tuned.serial && work.traits.has_ptx;
}

UPSWEEP_COLD inline tile_shape generate_scan(program_text& program, const kernel_call& call,
                                             const scan_traits& scan, const typed_hooks& hooks) {
  const workspace& work = call.work();
  const fold_traits& fold = scan.fold;
  const bool serial = work.tuned.serial;
  const std::size_t element_bytes = widest_element(call, fold.bytes);
  // A CPU's tile must fit its cache; a GPU's, its registers of 4 bytes each.
  tile_shape shape = fit_shape(work, scan.policy(work), element_bytes,
                               serial ? element_bytes : std::max<std::size_t>(fold.bytes, 4));
  if (!serial) shape.rows = std::min(shape.rows, 64 / shape.chunk);  // one bit for each head

  // The slots that a tile can look back over before it has to wait.
  const auto window = [&](const tile_shape& tried) {
    const std::size_t warp = warp_size(work, tried);
    return work.tuned.single_pass
               ? std::clamp<std::size_t>(4096 / fold.bytes / warp, 1, 256 / warp) * warp
               : 1;
  };
  fit_local_memory(shape, work, [&](const tile_shape& tried) {
    const std::size_t strip =
        (tried.rows | 1) * (fold.bytes + (scan.segmented ? 1 : 0)) + partial_bytes(fold);
    return exchange_bytes(work, tried, fold) + (window(tried) + 1) * fold.bytes +
           (serial ? 0 : tried.group_size * strip);
  });

  program.constant("EXCLUSIVE", scan.kind == scan_kind::exclusive);
  program.constant("WINDOW", window(shape));
  program.constant("GROUPS_START_IN_ORDER", groups_start_in_order(work));
  begin_folding(program, work, shape, hooks, fold, scan.segmented);
  program.include(kernels::chain);
  program.include(kernels::scan_elements);
  program.include(uses_lanes(program) ? kernels::scan_lanes : kernels::scan_chunk);
  program.include(serial ? kernels::scan_tile_serial : kernels::scan_tile_shared);
  program.include(kernels::scan);
  return shape;
}

inline void run_scan(arguments& bound, std::uint64_t n, const scan_traits& scan,
                     const typed_hooks& hooks, queue_ref queue) {
  kernel_call call(bound, queue);
  workspace& work = call.work();
  const tile_shape& shape = call.prepare(hooks.types(), "scan", [&](program_text& program) {
    return generate_scan(program, call, scan, hooks);
  });
  call.protect_inputs();

  std::uint64_t lead = lead_for(call, access::write, shape.chunk);
  if (work.tuned.serial) {
    lead = std::min(n, lead != 0 ? lead : shape.chunk);  // keeps element 0 out of the tiles
  } else if (n <= shape.elements()) {
    lead = 0;
  }
  const auto tiles =
      static_cast<cl_uint>(std::max<std::uint64_t>(1, divide_up(n - lead, shape.elements())));
  const spans split(tiles, work, scan.policy(work));
  const std::uint64_t groups = groups_start_in_order(work) ? tiles : split.groups;
  const bool single_pass = work.tuned.single_pass;
  const auto span = static_cast<cl_uint>(single_pass ? 1 : split.tiles_each);
  const cl_int streaming = should_stream(call);

  submission commands(call.queue());
  board& scratch = work.scratch;
  scratch.begin(call.queue(), commands, (single_pass ? tiles : groups) * scan.fold.slot_bytes());
  const auto launch = [&](std::size_t launched, cl_int writes) {
    call.launch(commands, launched,
                {scratch.memory(), scratch.epoch(), n, lead, tiles, span, writes, streaming});
  };
  if (!single_pass && groups > 1) launch(groups - 1, 0);
  launch(groups, 1);
}

/// Scans `n` elements into `out`, starting each segment from `init`. Returns the output's end.
template <scan_kind Kind, class In, class Out, class Init, class Function,
          class Segments = unsegmented>
Out scan(const In& first, std::uint64_t n, const Out& out, const Init& init,
         const Function& function, queue_ref queue, const Segments& cuts = {}) {
  using folding = fold<In, Function, Init, value_of<Out>>;
  using accumulator = typename folding::accumulator;
  static_assert(sizeof(converted<accumulator, value_of<Out>>) != 0);
  constexpr bool segmented = !std::is_same_v<Segments, unsegmented>;
  if (n == 0) return out;

  const folding folded(first, init, function);
  arguments bound;
  folded.bind(bound, n);
  if constexpr (segmented) cuts.bind(bound, n);
  bound.range(out, n, access::write);
  const auto define = [&](program_text& program, const chunk_shape& chunk) {
    folded.define(program, chunk);
    if constexpr (segmented) cuts.define(program, chunk);
    define_writer<accumulator>(program, chunk, "output", out);
  };
  run_scan(bound, n, {folding::traits, Kind, segmented}, define, queue);
  return after(out, n);
}

template <class... Arguments>
auto inclusive_scan(const Arguments&... all) {
  return skeleton::scan<scan_kind::inclusive>(all...);
}

template <class... Arguments>
auto exclusive_scan(const Arguments&... all) {
  return skeleton::scan<scan_kind::exclusive>(all...);
}

}  // namespace upsweep::detail::skeleton
