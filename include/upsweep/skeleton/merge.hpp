// The merge-path skeleton: merges and set operations of two sorted ranges.
#pragma once

#include <limits>
#include <upsweep/kernel/merge.hpp>
#include <upsweep/kernel/merge_part.hpp>
#include <upsweep/kernel/merge_path.hpp>
#include <upsweep/kernel/merge_sides.hpp>
#include <upsweep/kernel/merge_tile_serial.hpp>
#include <upsweep/kernel/merge_tile_shared.hpp>
#include <upsweep/skeleton/counted_output.hpp>
#include <upsweep/skeleton/local_merge.hpp>
#include <upsweep/skeleton/overlap.hpp>

namespace upsweep::detail::skeleton {

/// Which keys a set operation keeps: those with no partner in the other range, and one of each
/// pair.
struct set_rule {
  bool first_only;
  bool second_only;
  bool both;

  std::uint64_t most_kept(std::uint64_t first, std::uint64_t second) const {
    return first_only || second_only ? (first_only ? first : 0) + (second_only ? second : 0)
                                     : std::min(first, second);
  }
};

struct merge_traits {
  std::size_t key_bytes;
  bool has_values;
  const set_rule* sets;  ///< Null for a merge that keeps every key.

  const tile_policy& policy(const workspace& work) const {
    return sets != nullptr ? work.tuned.set_operation : work.tuned.merge;
  }
};

UPSWEEP_COLD inline tile_shape generate_merge(program_text& program, const workspace& work,
                                              std::uint64_t n, const merge_traits& kind,
                                              const typed_hooks& hooks) {
  const bool serial = work.tuned.serial;
  const bool sets = kind.sets != nullptr;
  const std::size_t key_bytes = kind.key_bytes;
  // `rows` are the steps that an item takes. A CPU keeps its chunks for moving what it kept.
  tile_shape shape = fit_shape(work, kind.policy(work), serial ? key_bytes : 16,
                               serial ? key_bytes : std::max<std::size_t>(key_bytes, 4));
  if (serial) shape.rows *= shape.chunk;
  shape.rows = std::max<std::size_t>(shape.rows, 3);
  fit_local_memory(shape, work, [&](const tile_shape& tried) {
    const std::size_t chain = sets ? chain_bytes(work, tried, tally_traits(n, nullptr)) + 16 : 0;
    const std::size_t steps = tried.group_size * std::max<std::size_t>(tried.rows, 3);
    return chain + (serial
                        ? (sets ? (steps + 12) * key_bytes : 0)
                        : (steps + tried.rows + 5) * (key_bytes + (kind.has_values ? 2 : 0)) + 40);
  });
  // An odd number keeps the items' steps in different banks.
  shape.rows = (std::max<std::size_t>(shape.rows, 3) - 1) | 1;

  const set_rule keeps = sets ? *kind.sets : set_rule{true, true, true};
  program.constant("SETS", sets);
  program.constant("HAS_VALUES", kind.has_values);
  program.constant("KEEPS_FIRST_ONLY", keeps.first_only);
  program.constant("KEEPS_SECOND_ONLY", keeps.second_only);
  program.constant("KEEPS_BOTH", keeps.both);
  if (sets) {
    begin_tally(program, work, shape, hooks, n, nullptr);
  } else {
    program.constant("GROUPS_START_IN_ORDER", groups_start_in_order(work));
    begin_program(program, work, shape, hooks);
  }
  for (const kernel_file& file : {kernels::merge_sides, kernels::merge_path, kernels::merge_part}) {
    program.include(file);
  }
  if (!serial) include_local_merge(program);
  program.include(serial ? kernels::merge_tile_serial : kernels::merge_tile_shared);
  program.include(kernels::merge);
  return shape;
}

/// `room` is how many keys the output holds.
inline void run_merge(arguments& bound, std::uint64_t first, std::uint64_t second,
                      std::uint64_t room, const merge_traits& kind, const typed_hooks& hooks,
                      answer& kept) {
  const std::uint64_t n = first + second;
  if (kind.sets != nullptr) {
    bound.depends_on(count_bytes(n) + (kind.sets->first_only ? 16 : 0) +
                     (kind.sets->second_only ? 32 : 0) + (kind.sets->both ? 64 : 0));
  }
  kernel_call call(bound, kept.queue_for(bound));
  const workspace& work = call.work();
  const tile_shape& shape = call.prepare(hooks.types(), "merge", [&](program_text& program) {
    return generate_merge(program, work, n, kind, hooks);
  });
  protect_inputs(call);

  const std::uint64_t tiles =
      divide_up(n, shape.group_size * shape.rows - (kind.sets != nullptr ? 1 : 0));
  // A tile that searches by itself keeps its group idle, which matters only if others are waiting.
  const bool lists_cuts = !work.tuned.serial && tiles > 4 * work.traits.units;
  cl_mem cuts = lists_cuts ? call.scratch(tiles + 1, 2 * sizeof(cl_ulong)).get() : nullptr;
  const cl_int streaming = should_stream(call);
  const auto launch_unchained = [&](std::uint64_t groups, cl_int finds_cuts) {
    submission commands(call.queue());
    call.launch(commands, groups,
                {cl_mem{}, cl_uint{}, static_cast<cl_uint>(tiles), cl_uint{}, cl_int{}},
                {cl_mem{}, cuts, finds_cuts, first, second, room, streaming});
  };
  if (lists_cuts) launch_unchained(divide_up(tiles + 1, shape.group_size), 1);
  if (kind.sets == nullptr) {
    launch_unchained(
        groups_start_in_order(work) ? tiles : std::min(tiles, most_groups(work, kind.policy(work))),
        0);
    return;
  }

  const std::uint64_t most = kind.sets->most_kept(first, second);
  const output_guard guard(call, kept, room < most);
  kept.take(call, [&](const cl_mem& words) {
    launch_chain(call, kind.policy(work), tally_traits(n, nullptr), tiles,
                 {words, cuts, cl_int{}, first, second, room, streaming});
  });
  guard.check(std::min(kept[0], most), room);
}

/// Whether a `To` holds every `From` exactly.
template <class From, class To>
constexpr bool holds_exactly() {
  if constexpr (is_tuple<From>) {
    return []<std::size_t... I>(std::index_sequence<I...>) {
      return (holds_exactly<std::tuple_element_t<I, From>, std::tuple_element_t<I, To>>() && ...);
    }
    (std::make_index_sequence<std::tuple_size_v<From>>());
  } else if constexpr (std::is_arithmetic_v<From> && std::is_arithmetic_v<To>) {
    return std::numeric_limits<From>::digits <= std::numeric_limits<To>::digits &&
           std::is_signed_v<From> <= std::is_signed_v<To>;
  } else {
    return std::is_same_v<From, To> || std::is_same_v<From, half>;
  }
}

/// A range and its length.
template <class It>
struct sized {
  sized(const It& from, const It& to) : first(from), size(length_of(from, to)) {}

  const It& first;
  std::uint64_t size;
};

struct no_values {
  static void bind(arguments& /*bound*/, std::uint64_t /*first*/, std::uint64_t /*second*/) {}
  static void define(program_text& /*program*/) {}
};

/// Values that follow their keys.
template <class First, class Second, class Out>
struct merged_values {
  void bind(arguments& bound, std::uint64_t first_size, std::uint64_t second_size) const {
    bound.range(first, first_size, access::look_around);
    bound.range(second, second_size, access::look_around);
    bound.range(out, first_size + second_size, access::write);
  }
  void define(program_text& program) const {
    using value = either_for<value_of<First>, value_of<Second>, Out>;
    static_assert(
        sizeof(stored_t<value_of<First>, Out>) + sizeof(stored_t<value_of<Second>, Out>) != 0);
    define_reader<value>(program, "first_values", first);
    define_reader<value>(program, "second_values", second);
    define_writer<value>(program, "values", out);
  }

  const First& first;
  const Second& second;
  const Out& out;
};

/// Merges into `out`, keeping all keys, or what `sets` says and answering how many that is.
template <class First, class Second, class Out, class Order, class Values = no_values>
void merge_by_rule(const sized<First>& a, const sized<Second>& b, const Out& out,
                   const Order& order, const set_rule* sets, answer& kept,
                   const Values& values = {}) {
  using key = shared_t<value_of<First>, value_of<Second>>;
  static_assert(holds_exactly<value_of<First>, key>() && holds_exactly<value_of<Second>, key>(),
                "upsweep: neither range's type holds all values of the other, as with int and "
                "unsigned or float. Convert one of them with a transform_iterator.");
  static_assert(sizeof(stored_t<key, Out>) != 0);
  std::uint64_t room = sets != nullptr ? sets->most_kept(a.size, b.size) : a.size + b.size;
  if (room == 0) return;
  arguments bound;
  bound.range(a.first, a.size, access::look_around);
  bound.range(b.first, b.size, access::look_around);
  order.bind(bound);
  if (sets != nullptr) {
    room = bound.open_range(out, room, access::write);
  } else {
    bound.range(out, room, access::write);
  }
  values.bind(bound, a.size, b.size);
  const auto define = [&](program_text& program) {
    define_reader<key>(program, "first", a.first);
    define_reader<key>(program, "second", b.first);
    define_hook<bool, key, key>(program, "precedes", order);
    define_writer<key>(program, "output", out);
    values.define(program);
  };
  const merge_traits kind{sizeof(key), !std::is_same_v<Values, no_values>, sets};
  run_merge(bound, a.size, b.size, room, kind, define, kept);
}

/// Returns the output's end.
template <class First, class Second, class Out, class Order, class Values = no_values>
Out merge(const sized<First>& a, const sized<Second>& b, const Out& out, const Order& order,
          queue_ref queue, const Values& values = {}) {
  answer unused(queue);
  skeleton::merge_by_rule(a, b, out, order, nullptr, unused, values);
  return after(out, a.size + b.size);
}

}  // namespace upsweep::detail::skeleton
