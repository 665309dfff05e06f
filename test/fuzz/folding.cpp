// Reductions and scans.
#include "fuzz/side.hpp"

namespace {

FUZZ(reduce) {
  const auto in = on.input(on.values());
  const auto init = on.value();
  on.note(static_cast<typename Side::V>(CALL(reduce, ALL(in), init, on.op())));
}

FUZZ(count_if) {
  const auto in = on.input(on.keys());
  on.note(static_cast<std::size_t>(CALL(count_if, ALL(in), on.predicate())));
}

FUZZ(max_element) {
  const auto in = on.input(on.keys());
  on.note(CALL(max_element, ALL(in), on.order()) - in.first);
}

FUZZ(minmax_element) {
  const auto in = on.input(on.keys());
  const auto found = CALL(minmax_element, ALL(in), on.order());
  on.note(std::pair(found.first - in.first, found.second - in.first));
}

FUZZ(histogram) {
  const std::size_t bins = 1 + on.roll.up_to(70'000);
  const int high = 1 + static_cast<int>(on.roll.up_to(1 << 30));
  const int low = static_cast<int>(on.roll.up_to(high - 1)) - static_cast<int>(on.roll.up_to(999));
  const auto in = on.input(random_below(on.size, high + high / 8 + 1, on.roll.below(999)));
  const auto counts = on.output(positions(bins));
  CALL(histogram, ALL(in), bins, low, high, counts.first);
}

FUZZ(inclusive_scan) {
  const auto in = on.input(on.values());
  const auto out = on.output_or(in, on.values());
  on.note(CALL(inclusive_scan, ALL(in), out.first, on.op()) - out.first);
}

FUZZ(exclusive_scan) {
  const auto in = on.input(on.values());
  const auto out = on.output_or(in, on.values());
  const auto init = on.value();
  on.note(CALL(exclusive_scan, ALL(in), out.first, init, on.op()) - out.first);
}

FUZZ(segmented_inclusive_scan) {
  const auto in = on.input(on.values());
  const auto heads = on.second_input(on.flags());
  const auto out = on.output_or(in, on.values());
  CALL(segmented_inclusive_scan, ALL(in), heads.first, out.first, on.op());
}

FUZZ(segmented_exclusive_scan) {
  const auto in = on.input(on.values());
  const auto heads = on.second_input(on.flags());
  const auto out = on.output_or(in, on.values());
  const auto init = on.value();
  CALL(segmented_exclusive_scan, ALL(in), heads.first, out.first, init, on.op());
}

FUZZ(inclusive_scan_by_key) {
  const auto keys = on.second_input(on.runs());
  const auto in = on.input(on.values());
  const auto out = on.output_or(in, on.values());
  CALL(inclusive_scan_by_key, ALL(keys), in.first, out.first, on.equal(), on.op());
}

FUZZ(exclusive_scan_by_key) {
  const auto keys = on.second_input(on.runs());
  const auto in = on.input(on.values());
  const auto out = on.output_or(in, on.values());
  const auto init = on.value();
  CALL(exclusive_scan_by_key, ALL(keys), in.first, out.first, init, on.equal(), on.op());
}

FUZZ(reduce_by_key) {
  const auto keys = on.input(on.runs());
  const auto in = on.second_input(on.values());
  const auto keys_out = on.output_or(keys, on.keys());
  const auto out = on.second_output(on.values());
  on.note(CALL(reduce_by_key, ALL(keys), in.first, keys_out.first, out.first, on.op(), on.equal())
              .second -
          out.first);
}

FUZZ(segmented_reduce) {
  const auto in = on.input(on.values());
  const auto offsets = on.second_input(on.offsets());
  const auto out = on.output(on.values(offsets.last - offsets.first - 1));
  const auto init = on.value();
  CALL(segmented_reduce, in.first, ALL(offsets), out.first, init, on.op());
}

}  // namespace
