// Reads a range at computed indices, from inside a device function.
#pragma once

#include <upsweep/iterator/concepts.hpp>

namespace upsweep::detail {

/// Declares the length that `arguments::table` binds, and gives `reader`'s element at `index`. Past
/// that length it gives zeros; a negative index is past it too.
UPSWEEP_COLD inline term look_up(program_text& program, std::string_view reader, const term& index,
                                 const device_type& type) {
  const term length = program.value_argument(type_of<cl_ulong>());
  program.add_code(
      format(R"($2 $0_t $0_within(const env_t* env, ulong i) {
  const struct { int first; $0_t value; } zeros = {0};
  return i < $1 ? $0_at(env, i) : zeros.value;
}
)",
             {reader, length.code,
              program.calls_look_ups ? "static __attribute__((noinline))" : "INLINE"}));
  return {format("$0_within(env, (ulong)$1)", {reader, index.code}), &type};
}

template <class Table>
struct lookup_op {
  template <class...>
  using result = value_of<Table>;

  template <class...>
  term emit(program_text& program, std::span<const term> operands) const {
    return look_up(program, nested_reader(program, table), operands[0], type_of<result<>>());
  }
  void bind(arguments& bound) const { bound.table(table); }

  Table table;
};

/// The expression `table[index]`.
template <class Table, class Index>
auto element_at(const Table& table, const Index& index) {
  return make_node(lookup_op<Table>{table}, index);
}

/// The first element of a range, which is the same in every lane.
template <class Range>
struct front_op {
  template <class...>
  using result = value_of<Range>;

  template <class...>
  term emit(program_text& program, std::span<const term> /*operands*/) const {
    const device_type& type = type_of<result<>>();
    return {format(has_lanes(type) ? "(($1`)$0_at(env, 0))" : "$0_at(env, 0)",
                   {nested_reader(program, first), type.name}),
            &type, has_lanes(type)};
  }
  void bind(arguments& bound) const { bound.side_range(first, 1); }

  Range first;
};

/// The expression `*it`, which the device reads.
template <class It>
auto element_of(const It& it) {
  return make_node(front_op<It>{it});
}

}  // namespace upsweep::detail
