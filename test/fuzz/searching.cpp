// Algorithms that look for a position.
#include "fuzz/side.hpp"

namespace {

/// Often changes one element to another of the range.
template <class T>
std::vector<T> disturbed(std::vector<T> values, dice& roll) {
  if (values.empty() || roll.one_in(4)) return values;
  const T other = values[roll.below(values.size())];
  values[roll.below(values.size())] = other;
  return values;
}

template <class T>
std::vector<T> short_piece(const std::vector<T>& values, dice& roll) {
  const std::size_t start = roll.below(values.size() + 1);
  const std::size_t length = roll.up_to(std::min<std::size_t>(values.size() - start, 70));
  return disturbed(std::vector(values.begin() + start, values.begin() + start + length), roll);
}

FUZZ(find) {
  const auto in = on.input(on.keys());
  on.note(CALL(find, ALL(in), on.sample) - in.first);
}

FUZZ(find_if_not) {
  const auto in = on.input(on.sorted(on.keys()));
  on.note(CALL(find_if_not, ALL(in), on.predicate()) - in.first);
}

FUZZ(adjacent_find) {
  const auto in = on.input(on.keys());
  on.note(CALL(adjacent_find, ALL(in), on.equal()) - in.first);
}

FUZZ(mismatch) {
  const auto keys = on.keys();
  const auto in = on.input(keys);
  const auto second = on.second_input(disturbed(keys, on.roll));
  on.note(CALL(mismatch, ALL(in), second.first, on.equal()).first - in.first);
}

FUZZ(lexicographical_compare) {
  const auto keys = on.keys();
  const auto in = on.input(prefix(keys, on.size - on.roll.below(2)));
  const auto second = on.second_input(disturbed(keys, on.roll));
  on.note(CALL(lexicographical_compare, ALL(in), ALL(second), on.order()));
}

FUZZ(is_sorted_until) {
  const auto keys = on.sorted(on.keys());
  const auto in = on.input(disturbed(keys, on.roll));
  on.note(CALL(is_sorted_until, ALL(in), on.order()) - in.first);
}

FUZZ(search) {
  const auto keys = on.keys();
  const auto in = on.input(keys);
  const auto needle = on.second_input(short_piece(keys, on.roll));
  on.note(CALL(search, ALL(in), ALL(needle), on.equal()) - in.first);
}

FUZZ(find_end) {
  const auto keys = on.keys();
  const auto in = on.input(keys);
  const auto needle = on.second_input(short_piece(keys, on.roll));
  on.note(CALL(find_end, ALL(in), ALL(needle), on.equal()) - in.first);
}

FUZZ(search_n) {
  const auto in = on.input(on.runs());
  const auto count = static_cast<std::ptrdiff_t>(on.roll.up_to(300));
  on.note(CALL(search_n, ALL(in), count, on.sample, on.equal()) - in.first);
}

FUZZ(equal_range) {
  const auto in = on.input(on.sorted(on.keys()));
  const auto found = CALL(equal_range, ALL(in), on.sample, on.order());
  on.note(std::pair(found.first - in.first, found.second - in.first));
}

FUZZ(lower_bound_of_many) {
  const auto in = on.input(on.sorted(on.keys()));
  const std::size_t count = on.roll.up_to(on.size + 9);
  const auto wanted = on.second_input(on.keys(count));
  const auto out = on.output(positions(count));
  CALL(lower_bound, ALL(in), ALL(wanted), out.first, on.order());
}

}  // namespace
