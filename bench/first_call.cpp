// Times a process's first call of one algorithm, without making the context. See startup.sh.
// Prints: milliseconds, source builds, binary loads, kernel launches.

#include <exception>
#include <functional>
#include <iostream>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include <upsweep/upsweep.hpp>

#include "timing.hpp"

namespace us = upsweep;
using namespace us::placeholders;

int main(int argc, char** argv) try {
  constexpr int n = 1 << 20;
  us::vector<int> ones(std::vector<int>(n, 1));
  us::vector<int> out(std::vector<int>(n, 0));
  us::command_queue queue = us::system::default_queue();
  queue.finish();

  // Each one leaves n, in `sum` or at the end of `out`.
  int sum = 0;
  const std::map<std::string, std::function<void()>> algorithms{
      {"transform", [&] { us::transform(ones, out.begin(), _1 * n); }},
      {"reduce", [&] { sum = us::reduce(ones); }},
      {"scan", [&] { us::inclusive_scan(ones, out.begin()); }}};
  if (argc != 2 || !algorithms.contains(argv[1])) {
    throw std::invalid_argument("expected one of: transform, reduce, scan");
  }

  const double seconds = bench::seconds_of([&] {
    algorithms.at(argv[1])();
    queue.finish();
  });
  const auto counts = us::statistics();
  if (sum + us::to_host(out).back() != n) throw std::runtime_error("wrong result");
  std::cout << seconds * 1e3 << ' ' << counts.source_builds << ' ' << counts.binary_loads << ' '
            << counts.kernel_launches << '\n';
} catch (const std::exception& error) {
  std::cerr << "upsweep-first-call: " << error.what() << '\n';
  return 1;
}
