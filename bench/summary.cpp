#include "summary.hpp"

#include <algorithm>
#include <bit>
#include <cstdio>

#include "timing.hpp"

namespace bench {
namespace {

std::string size_text(std::size_t n) {
  return std::has_single_bit(n) ? "2^" + std::to_string(std::countr_zero(n)) : std::to_string(n);
}

}  // namespace

void summary::record(const std::string& name, std::size_t n, std::size_t bytes,
                     const std::string& implementation, double seconds) {
  auto found =
      std::ranges::find_if(rows_, [&](const row& r) { return r.name == name && r.n == n; });
  if (found == rows_.end()) found = rows_.insert(found, {name, n, bytes, {}});
  found->seconds[implementation].push_back(seconds);
}

void summary::record_overhead(const std::string& name, double seconds, double raw_seconds) {
  overheads_.push_back({name, seconds, raw_seconds});
}

void summary::record_failure(const std::string& benchmark, const std::string& reason) {
  failures_[benchmark] = reason;
}

bool summary::upsweep_failed() const {
  return std::ranges::any_of(failures_,
                             [](auto& entry) { return entry.first.ends_with("/upsweep"); });
}

void summary::print_speeds(const speed_floor& floor) const {
  std::printf("%-29s %9s %9s %5s  %s\n", "case", "n", "us", "floor",
              "upsweep's speed over each peer's");
  for (const row& r : rows_) {
    if (!r.seconds.contains("upsweep")) continue;
    const double ours = median(r.seconds.at("upsweep"));
    std::printf("%-29s %9s %9.1f %4.0f%%", r.name.c_str(), size_text(r.n).c_str(), ours * 1e6,
                100 * floor.seconds(r.bytes) / ours);
    for (const auto& [peer, seconds] : r.seconds) {
      if (peer != "upsweep") std::printf("  %s %.2fx", peer.c_str(), median(seconds) / ours);
    }
    std::printf("\n");
  }
}

void summary::print(const std::string& device, const speed_floor& floor) const {
  std::printf("\n%s\nfloor: an empty launch (%.1f us), plus the bytes moved at %.1f GB/s\n",
              device.c_str(), floor.launch_seconds * 1e6, floor.bytes_per_second / 1e9);
  if (!rows_.empty()) print_speeds(floor);
  for (const auto& [name, seconds, raw_seconds] : overheads_) {
    std::printf("%s: %.2f us to enqueue, %+.2f us against the raw calls\n", name.c_str(),
                seconds * 1e6, (seconds - raw_seconds) * 1e6);
  }
  for (const auto& [benchmark, reason] : failures_) {
    std::printf("FAILED %s: %s\n", benchmark.c_str(), reason.c_str());
  }
}

}  // namespace bench
