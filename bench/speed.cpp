// Verifies and times each implementation of each case.

#include <stdexcept>
#include <utility>

#include "cases.hpp"
#include "registration.hpp"
#include "timing.hpp"

namespace bench {
namespace {

// Keeps the last expected result: the implementations of a case run one after another.
class verifier {
 public:
  explicit verifier(host_data& host) : host_(host) {}

  /// Also warms the call up.
  void verify(const test_case& test, std::size_t n, memory& arrays, const call& start) {
    const std::size_t bytes = test.bytes.output_bytes(n);
    if (expected_ != std::pair(test.name, n)) {
      host_.clear(array::expected, bytes);
      test.serial_loop(n, host_.get<void>(array::expected));
      expected_ = {test.name, n};
    }
    host_.clear(array::output, bytes);
    arrays.clear_output(bytes);
    start(n);
    arrays.finish();
    if (!test.bytes.to_host) arrays.download_output(bytes);
    if (!host_.output_is_expected(bytes)) throw std::runtime_error("wrong result");
  }

 private:
  host_data& host_;
  std::pair<std::string, std::size_t> expected_;
};

std::vector<std::size_t> sizes_of(const test_case& test, const plan& plan) {
  if (!test.is_untuned()) return plan.sizes;
  // Short of the arrays' end, which leaves room for the offsets.
  return {10007, (plan.untuned_bytes / test.bytes.widest - 100) | 1};
}

implementation serial_peer(const test_case& test, host_data& host) {
  const call loop = [test, &host](std::size_t n) {
    test.serial_loop(n, host.get<void>(array::output));
  };
  return {"serial", std::make_shared<memory>(), {{test.name, loop}}};
}

}  // namespace

void register_speed(const std::vector<implementation>& implementations, bool with_serial,
                    host_data& host, const plan& plan, summary& results) {
  const auto checker = std::make_shared<verifier>(host);

  const auto add = [&](const test_case& test, std::size_t n, const implementation& by) {
    if (!by.calls.contains(test.name)) return;
    const auto measure = [test, n, checker, name = by.name, arrays = by.arrays,
                          start = by.calls.at(test.name), &plan, &results] {
      checker->verify(test, n, *arrays, start);
      const double seconds = median_seconds(plan.seconds_per_case, [&] {
        start(n);
        // A call that returns a host value has already waited.
        if (!test.bytes.to_host) arrays->finish();
      });
      results.record(test.name, n, n * test.bytes.moved, name, seconds);
      return seconds;
    };
    register_median(test.name + "/" + std::to_string(n) + "/" + by.name, results, measure);
  };

  for (const test_case& test : all_cases(host)) {
    for (const std::size_t n : sizes_of(test, plan)) {
      for (const implementation& by : implementations) add(test, n, by);
      if (with_serial) add(test, n, serial_peer(test, host));
    }
  }
}

}  // namespace bench
