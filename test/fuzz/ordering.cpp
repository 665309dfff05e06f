// Merges, sorts and selection.
#include "fuzz/side.hpp"

namespace {

#define FUZZ_TWO_SORTED_RANGES(name)                                              \
  FUZZ(name) {                                                                    \
    const std::size_t few = on.roll.up_to(on.size);                               \
    const std::size_t count = on.roll.pick({few, on.size - few, on.size / 2});    \
    const auto in = on.input(on.sorted(on.keys(count)));                          \
    const auto second = on.second_input(on.sorted(on.keys(on.size - count)));     \
    const auto out = on.output(on.keys());                                        \
    on.note(CALL(name, ALL(in), ALL(second), out.first, on.order()) - out.first); \
  }
FUZZ_TWO_SORTED_RANGES(merge)
FUZZ_TWO_SORTED_RANGES(set_union)
FUZZ_TWO_SORTED_RANGES(set_intersection)
FUZZ_TWO_SORTED_RANGES(set_difference)
FUZZ_TWO_SORTED_RANGES(set_symmetric_difference)

FUZZ(merge_by_key) {
  const std::size_t count = on.roll.below(on.size + 1);
  const auto keys = on.input(on.sorted(on.keys(count)));
  const auto second = on.second_input(on.sorted(on.keys(on.size - count)));
  const auto values = on.second_input(on.values(count));
  const auto second_values = on.input(on.values(on.size - count));
  const auto out = on.output(on.keys());
  const auto values_out = on.second_output(on.values());
  CALL(merge_by_key, ALL(keys), ALL(second), values.first, second_values.first, out.first,
       values_out.first, on.order());
}

FUZZ(inplace_merge) {
  const std::size_t count = on.roll.up_to(on.size);
  auto keys = on.sorted(on.keys(count));
  for (const auto& key : on.sorted(on.keys(on.size - count))) keys.push_back(key);
  const auto range = on.changed(keys);
  CALL(inplace_merge, range.first, range.first + count, range.last, on.order());
}

FUZZ(sort) {
  const auto range = on.changed(on.keys());
  CALL(sort, ALL(range), on.order());
}

FUZZ(sort_by_key) {
  const auto keys = on.changed(on.keys());
  const auto values = on.second_changed(on.values());
  CALL(sort_by_key, ALL(keys), values.first, on.order());
}

FUZZ(argsort) {
  const auto in = on.input(on.keys());
  const auto out = on.output(positions(on.size));
  CALL(argsort, ALL(in), out.first, on.order());
}

FUZZ(segmented_sort_by_key) {
  const auto keys = on.changed(on.keys());
  const auto values = on.second_changed(on.values());
  const auto offsets = on.second_input(on.offsets());
  CALL(segmented_sort_by_key, keys.first, values.first, ALL(offsets), on.order());
}

FUZZ(partial_sort) {
  const auto range = on.changed(on.keys());
  const std::size_t count = on.roll.up_to(on.size);
  CALL(partial_sort, range.first, range.first + count, range.last, on.order());
  on.in_any_order(range, count, on.size);
}

FUZZ(nth_element) {
  const auto range = on.changed(on.keys(on.size + 1));
  const std::size_t nth = on.roll.below(on.size + 1);
  CALL(nth_element, range.first, range.first + nth, range.last, on.order());
  on.in_any_order(range, 0, nth);
  on.in_any_order(range, nth + 1, on.size + 1);
}

FUZZ(top_k_by_key) {
  const std::size_t k = on.roll.up_to(on.size);
  const auto keys = on.input(on.keys());
  const auto values = on.second_input(on.values());
  const auto out = on.output_or(keys, on.keys(k));
  const auto values_out = on.second_output(on.values(k));
  CALL(top_k_by_key, ALL(keys), values.first, k, out.first, values_out.first, on.order());
}

}  // namespace
