// Measures upsweep and its peers side by side, on the device that UPSWEEP_DEVICE chooses.

#include <cstdlib>
#include <exception>
#include <iostream>

#include "device_data.hpp"
#include "floor.hpp"
#include "registration.hpp"

namespace bench {
namespace {

plan plan_for(const us::device& device) {
  if (is_cpu(device)) return {{1 << 10, 1 << 20, 1 << 24}, 64 << 20, 0.2};
  // The arrays of OpenCL and of CUDA take about 12 GiB together at 2^28.
  const std::size_t largest = device.global_memory_size() >> 30 >= 15 ? 1 << 28 : 1 << 26;
  return {{1 << 10, 1 << 20, 1 << 24, largest}, 256 << 20, 0.025};
}

std::vector<implementation> implementations_for(const std::shared_ptr<device_data>& data) {
  [[maybe_unused]] const us::device device = data->queue.get_device();
  std::vector<implementation> all = copy_peers(data);
  all.insert(all.begin(), upsweep_implementation(data));
#ifdef BENCH_HAS_BOOST_COMPUTE
  all.push_back(boost_compute_peer(data));
#endif
#ifdef BENCH_HAS_TBB
  if (is_cpu(device)) all.push_back(std_parallel_peer(data->host));
#endif
#ifdef BENCH_HAS_CUB
  if (device.vendor().starts_with("NVIDIA")) all.push_back(cub_peer(data->host, device.name()));
#endif
  return all;
}

int run() {
  const us::device device = us::system::default_device();
  const plan plan = plan_for(device);
  host_data host(plan.sizes.back(), plan.untuned_bytes);
  const auto data = std::make_shared<device_data>(host);
  summary results;

  register_speed(implementations_for(data), is_cpu(device), host, plan, results);
  register_overhead(results);
  benchmark::AddCustomContext("device", device.name());

  // Outside the filter's reach, since every row of the summary needs it.
  const speed_floor floor = measure_floor(data, plan);
  benchmark::RunSpecifiedBenchmarks();
  benchmark::ClearRegisteredBenchmarks();
  results.print(device.name(), floor);
  return results.upsweep_failed() ? 1 : 0;
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) try {
  // Saving binaries in the background would take a core from the calls being timed.
  setenv("UPSWEEP_CACHE_DIR", "off", /*overwrite=*/0);
  benchmark::Initialize(&argc, argv);
  return benchmark::ReportUnrecognizedArguments(argc, argv) ? 2 : bench::run();
} catch (const std::exception& error) {
  std::cerr << "upsweep-bench: " << error.what() << '\n';
  return 1;
}
