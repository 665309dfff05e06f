// The map skeleton: writes each element of one iterator to another.
#pragma once

#include <upsweep/iterator/concepts.hpp>
#include <upsweep/skeleton/overlap.hpp>

namespace upsweep::detail::skeleton {

inline void run_map(arguments& bound, std::uint64_t n, std::size_t value_bytes,
                    const typed_hooks& hooks, queue_ref queue, bool only_reads_captures) {
  kernel_call call(bound, queue);
  protect_inputs(call);
  if (only_reads_captures) protect_captures(call);
  launch_map(call, n, value_bytes, hooks);
}

/// Calls `run(bound, a value's size, hooks)` for a map of `n` elements.
template <class In, class Out, class Run>
void bind_map(const In& in, std::uint64_t n, const Out& out, Run run) {
  using value = stored_t<value_of<In>, Out>;
  arguments bound;
  bound.range(in, n, access::read);
  bound.range(out, n, access::write);
  const auto define = [&](program_text& program) {
    define_reader<value>(program, "input", in);
    define_writer<value>(program, "output", out);
  };
  run(bound, sizeof(value), define);
}

/// `out[i] = in[i]` for each `i` below `n`. Every `in[i]` is evaluated exactly once. If the call
/// `only_reads_captures`, a closure that captures the output sees it as it was.
template <class In, class Out>
void map(const In& in, std::uint64_t n, const Out& out, queue_ref queue,
         bool only_reads_captures = false) {
  if (n == 0) return;
  bind_map(in, n, out, [&](arguments& bound, std::size_t value_bytes, const typed_hooks& hooks) {
    run_map(bound, n, value_bytes, hooks, queue, only_reads_captures);
  });
}

}  // namespace upsweep::detail::skeleton
