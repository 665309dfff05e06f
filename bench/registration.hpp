// Hands measurements to Google Benchmark, which filters, repeats and exports them.
#pragma once

#include <exception>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include <benchmark/benchmark.h>

#include <upsweep/core/device.hpp>

#include "implementation.hpp"
#include "options.hpp"
#include "plan.hpp"
#include "summary.hpp"

namespace bench {

/// Leaves a measurement out without counting it as a failure.
struct skipped : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// `measure` returns a median in seconds. Google Benchmark would report a mean, so to it the whole
/// measurement is one iteration.
template <class Measure>
void register_median(const std::string& name, summary& results, Measure measure) {
  const auto run = [=, &results](benchmark::State& state) {
    while (state.KeepRunning()) {
      try {
        state.SetIterationTime(measure());
      } catch (const skipped& reason) {
        state.SkipWithError(reason.what());
      } catch (const std::exception& error) {
        results.record_failure(name, error.what());
        state.SkipWithError(error.what());
      }
    }
  };
  benchmark::RegisterBenchmark(name.c_str(), run)
      ->Iterations(1)
      ->UseManualTime()
      ->Unit(benchmark::kMicrosecond);
}

/// Registers case/type/n/implementation for each case that an implementation has.
void register_speed(const std::vector<implementation>& implementations, bool with_serial,
                    host_data& host, const plan& plan, const options& given, summary& results);

/// Registers the host's cost of a warm call.
void register_overhead(const options& given, summary& results);

/// Registers each way to copy between the host and the device.
void register_transfers(const upsweep::device& device, const plan& plan, const options& given,
                        summary& results);

}  // namespace bench
