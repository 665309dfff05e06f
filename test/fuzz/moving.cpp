// Algorithms that move elements, or keep some of them.
#include "fuzz/side.hpp"

namespace {

FUZZ(copy) {
  const auto in = on.input(on.keys());
  const auto out = on.output_or(in, on.keys());
  on.note(CALL(copy, ALL(in), out.first) - out.first);
}

FUZZ(fill) {
  const auto range = on.changed(on.keys());
  CALL(fill, ALL(range), on.sample);
}

FUZZ(transform) {
  const auto in = on.input(on.values());
  const auto second = on.second_input(on.values());
  const auto out = on.output_or(in, on.values());
  on.note(CALL(transform, ALL(in), second.first, out.first, on.op()) - out.first);
}

FUZZ(adjacent_difference) {
  const auto in = on.input(on.values());
  const auto out = on.output_or(in, on.values());
  CALL(adjacent_difference, ALL(in), out.first, on.op());
}

FUZZ(replace_if) {
  const auto range = on.changed(on.keys());
  CALL(replace_if, ALL(range), on.predicate(), on.sample);
}

FUZZ(reverse) {
  const auto range = on.changed(on.keys());
  CALL(reverse, ALL(range));
}

FUZZ(rotate) {
  const auto range = on.changed(on.keys());
  const auto middle = range.first + on.roll.up_to(on.size);
  on.note(CALL(rotate, range.first, middle, range.last) - range.first);
}

FUZZ(shift_left) {
  const auto range = on.changed(on.keys());
  const auto count = static_cast<std::ptrdiff_t>(on.roll.up_to(on.size + 1));
  const auto kept = CALL(shift_left, ALL(range), count) - range.first;
  on.unspecified_from(range, kept);
}

FUZZ(swap_ranges) {
  const auto range = on.changed(on.keys());
  const auto second = on.second_changed(on.keys());
  CALL(swap_ranges, ALL(range), second.first);
}

FUZZ(gather) {
  const auto map = on.second_input(random_below(on.size, on.size + 7));
  const auto in = on.input(on.keys(on.size + 7));
  const auto out = on.output_or(in, on.keys());
  CALL(gather, ALL(map), in.first, out.first);
}

FUZZ(scatter) {
  const auto in = on.input(on.keys());
  const auto map = on.second_input(shuffled_indices(on.size));
  const auto out = on.second_changed(on.keys());
  CALL(scatter, ALL(in), map.first, out.first);
}

FUZZ(copy_if) {
  const auto in = on.input(on.keys());
  const auto out = on.output_or(in, on.keys());
  on.note(CALL(copy_if, ALL(in), out.first, on.predicate()) - out.first);
}

FUZZ(remove_if) {
  const auto range = on.changed(on.keys());
  on.unspecified_from(range, CALL(remove_if, ALL(range), on.predicate()) - range.first);
}

FUZZ(unique) {
  const auto range = on.changed(on.runs());
  on.unspecified_from(range, CALL(unique, ALL(range), on.equal()) - range.first);
}

FUZZ(unique_by_key_copy) {
  const auto keys = on.input(on.runs());
  const auto values = on.second_input(on.values());
  const auto out = on.output_or(keys, on.keys());
  const auto values_out = on.second_output(on.values());
  on.note(CALL(unique_by_key_copy, ALL(keys), values.first, out.first, values_out.first, on.equal())
              .first -
          out.first);
}

FUZZ(partition) {
  const auto range = on.changed(on.keys());
  on.note(CALL(partition, ALL(range), on.predicate()) - range.first);
}

FUZZ(partition_copy) {
  const auto in = on.input(on.keys());
  const auto passed = on.output_or(in, on.keys());
  const auto failed = on.second_output(on.keys());
  const auto ends = CALL(partition_copy, ALL(in), passed.first, failed.first, on.predicate());
  on.note(std::pair(ends.first - passed.first, ends.second - failed.first));
}

FUZZ(run_length_encode) {
  const auto in = on.input(on.runs());
  const auto out = on.output_or(in, on.keys());
  const auto counts = on.second_output(positions(on.size));
  on.note(CALL(run_length_encode, ALL(in), out.first, counts.first, on.equal()).second -
          counts.first);
}

}  // namespace
