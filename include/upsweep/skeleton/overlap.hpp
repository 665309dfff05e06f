// Work-groups run in any order, so what a call both reads and overwrites is read from a copy.
#pragma once

#include <upsweep/skeleton/map_launch.hpp>

namespace upsweep::detail::skeleton {

/// The elements that `original` spans, in memory that lasts as long as the call.
UPSWEEP_COLD inline buffer_state& copy_of(kernel_call& call, const stream& original) {
  buffer_state& copy = call.scratch(original.extent(), original.element_bytes).state();
  copy_memory(call.queue(), {*original.memory, original.offset()},
              original.extent() * original.element_bytes, {copy, 0});
  return copy;
}

inline bool is_overwritten(const stream& input, const stream& output, bool works_in_place) {
  if (input.use != access::read && input.use != access::look_around) return false;
  return input.overlaps(output) &&
         !(works_in_place && input.use == access::read && input.coincides_with(output));
}

/// The overwritten inputs in the buffer of `first` share one copy, as the slices of a stencil do.
UPSWEEP_COLD inline void read_from_copy(kernel_call& call, const stream& first,
                                        const stream& output, bool works_in_place) {
  stream hull = first;
  hull.step = 1;
  hull.first = first.lowest();
  hull.count = first.extent();
  const auto is_moved = [&](const stream& each) {
    return each.memory == hull.memory && each.element_bytes == hull.element_bytes &&
           is_overwritten(each, output, works_in_place);
  };
  for (const stream& each : call.streams()) {
    if (!is_moved(each)) continue;
    const std::uint64_t end = std::max(hull.first + hull.count, each.lowest() + each.extent());
    hull.first = std::min(hull.first, each.lowest());
    hull.count = end - hull.first;
  }
  buffer_state& copy = copy_of(call, hull);
  for (stream& each : call.streams()) {
    if (!is_moved(each)) continue;
    each.memory = &copy;
    each.first -= hull.first;
  }
}

/// A kernel that `works_in_place` needs no copy of an input that is the output element for element.
inline void protect_inputs(kernel_call& call, bool works_in_place = true) {
  for (const stream& output : call.streams()) {
    if (output.use != access::write) continue;
    for (const stream& input : call.streams()) {
      if (is_overwritten(input, output, works_in_place)) {
        read_from_copy(call, input, output, works_in_place);
      }
    }
  }
}

inline bool overwrites_input(std::span<const stream> streams, bool works_in_place) {
  for (const stream& output : streams) {
    for (const stream& input : streams) {
      if (output.use == access::write && is_overwritten(input, output, works_in_place)) return true;
    }
  }
  return false;
}

/// For a call in several pieces, of which each could protect only its own inputs.
UPSWEEP_COLD inline void refuse_shifted_output(arguments& bound) {
  if (!overwrites_input(bound.streams(), true)) return;
  fail<invalid_argument>(
      "the output overlaps an input on the device, other than element for element. This call "
      "works in pieces, so give the output its own memory.");
}

/// Functions that capture a written container read a copy of it.
inline void protect_captures(kernel_call& call) {
  for (stream& capture : call.streams()) {
    if (capture.use != access::capture || capture.memory == nullptr) continue;
    stream whole = capture;
    whole.first = 0;
    whole.count = whole.room();
    const auto is_written = [&](const stream& each) {
      return each.is_written() && each.overlaps(whole);
    };
    if (std::ranges::any_of(call.streams(), is_written)) capture.memory = &copy_of(call, whole);
  }
}

}  // namespace upsweep::detail::skeleton
