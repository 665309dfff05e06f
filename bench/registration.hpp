// Hands measurements to Google Benchmark, which filters, repeats and exports them.
#pragma once

#include <exception>
#include <memory>
#include <string>
#include <vector>

#include <benchmark/benchmark.h>

#include "implementation.hpp"
#include "plan.hpp"
#include "summary.hpp"

namespace bench {

/// `measure` returns a median in seconds. Google Benchmark would report a mean, so to it the whole
/// measurement is one iteration.
template <class Measure>
void register_median(const std::string& name, summary& results, Measure measure) {
  const auto run = [=, &results](benchmark::State& state) {
    while (state.KeepRunning()) {
      try {
        state.SetIterationTime(measure());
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
                    host_data& host, const plan& plan, summary& results);

/// Registers the host's cost of a warm call.
void register_overhead(summary& results);

}  // namespace bench
