// Folds a range that is on the device, or streams one that is on the host.
#pragma once

#include <upsweep/piecewise/running_total.hpp>
#include <upsweep/skeleton/write_result.hpp>
#include <upsweep/stream/host_form.hpp>

namespace upsweep::detail {

/// The fold of `n` elements, at least one, for the host or for the device.
template <class In, class Function, class Init, class Output>
struct total_of {
  using folding = skeleton::fold<In, Function, Init, Output>;
  using value_type = typename folding::accumulator;

  value_type read(queue_ref queue) const {
    if constexpr (streamed<In>) {
      pipeline& line = pipeline_of(first);
      running_total<In, Function, Init, Output> total(init, function);
      line.run([&](std::uint64_t done, std::uint64_t count) {
        total.add(total.as_totals(after(first, done)), count, line.queue());
        return count;
      });
      return *total.value();
    } else {
      const command_queue chosen = skeleton::queue_of(first, n, queue);
      return skeleton::host_result<value_type>(chosen,
                                               [&](const auto& out) { write(out, chosen); });
    }
  }

  template <class Out>
  void write(const Out& out, queue_ref queue) const {
    if constexpr (streamed<In>) {
      skeleton::write_value(read(queue), out, queue);
    } else {
      skeleton::reduce(folding(first, init, function), n, out, queue);
    }
  }

  const In& first;
  std::uint64_t n;
  const Init& init;
  const Function& function;
};

}  // namespace upsweep::detail
