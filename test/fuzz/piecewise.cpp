// Algorithms along an axis, and on host ranges in chunks.
#include "fuzz/side.hpp"

namespace {

/// Three extents whose product is at most `size`, or 1.
axis_case drawn_lines(std::size_t size, dice& roll) {
  const auto whole = static_cast<std::int64_t>(std::max<std::size_t>(size, 1));
  std::int64_t extents[3];
  extents[0] = 1 + static_cast<std::int64_t>(roll.up_to(whole - 1));
  extents[1] = 1 + static_cast<std::int64_t>(roll.up_to(whole / extents[0] - 1));
  extents[2] = whole / extents[0] / extents[1];
  std::swap(extents[roll.below(3)], extents[2]);
  return {{extents[0], extents[1], extents[2]}, static_cast<std::int64_t>(roll.below(3))};
}

FUZZ(reduce_along_an_axis) {
  const axis_case lines = drawn_lines(on.size, on.roll);
  const auto in = on.input(on.values(lines.lines() * lines.length()));
  const auto out = on.output(on.values(lines.lines()));
  const auto init = on.value();
  if constexpr (Side::is_host) {
    serial::for_each_line(lines, in.first, in.first, [&](std::size_t line, auto& elements) {
      out.first[line] = std::accumulate(elements.begin(), elements.end(), init, on.op());
    });
  } else {
    nd::reduce(nd::view(in.first, lines.shape), lines.axis, nd::view(out.first, lines.reduced()),
               init, on.op(), on.queue);
  }
}

FUZZ(scan_along_an_axis) {
  const axis_case lines = drawn_lines(on.size, on.roll);
  const auto in = on.input(on.values(lines.lines() * lines.length()));
  const auto out = on.output_or(in, on.values(lines.lines() * lines.length()));
  if constexpr (Side::is_host) {
    serial::for_each_line(lines, in.first, out.first, [&](std::size_t, auto& elements) {
      std::partial_sum(elements.begin(), elements.end(), elements.begin(), on.op());
    });
  } else {
    nd::inclusive_scan(nd::view(in.first, lines.shape), lines.axis,
                       nd::view(out.first, lines.shape), on.op(), on.queue);
  }
}

us::stream_options drawn_budget(recorder& on) {
  return {.budget = (256 << 10) + on.roll.up_to(4 << 20) + on.size, .queue = on.queue};
}

FUZZ(reduce_from_the_host) {
  const auto in = on.in_host_memory(on.values());
  const auto init = on.value();
  on.note(
      static_cast<typename Side::V>(CALL_WITH(drawn_budget(on), reduce, ALL(in), init, on.op())));
}

FUZZ(scan_by_key_on_the_host) {
  const auto keys = on.in_host_memory(on.runs());
  const auto in = on.in_host_memory(on.values());
  const auto out = on.roll.one_in(3) ? in : on.in_host_memory(on.values());
  const auto init = on.value();
  CALL_WITH(drawn_budget(on), exclusive_scan_by_key, ALL(keys), in.first, out.first, init,
            on.equal(), on.op());
}

FUZZ(copy_if_on_the_host) {
  const auto in = on.in_host_memory(on.keys());
  const auto out = on.in_host_memory(on.keys());
  on.note(CALL_WITH(drawn_budget(on), copy_if, ALL(in), out.first, on.predicate()) - out.first);
}

FUZZ(sort_on_the_host) {
  const auto range = on.in_host_memory(on.keys());
  CALL_WITH(drawn_budget(on), sort, ALL(range), on.order());
}

}  // namespace
