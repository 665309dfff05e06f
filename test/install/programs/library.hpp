// What a shared library offers. It and its user each hold a copy of upsweep's code.
#pragma once

#include <upsweep/algorithm/transform.hpp>
#include <upsweep/container/vector.hpp>
#include <upsweep/functional/function.hpp>

struct library {
  using ints = upsweep::vector<int>;

  ints (*make)();  ///< 1, 2 and 3.
  /// Enqueues `out = a + b` on a queue.
  void (*add)(const ints& a, const ints& b, ints& out, upsweep::queue_ref queue);
  upsweep::command_queue (*make_queue)();
  upsweep::function<int(int)> (*make_multiplier)(int factor);
};

extern "C" {
UPSWEEP_VISIBLE const library* get_library();
/// Returns without waiting for it.
UPSWEEP_VISIBLE void start_work();
}
