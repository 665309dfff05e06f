// What is measured: each case's traffic and its right answer.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "data.hpp"

namespace bench {

struct footprint {
  std::size_t moved;        // bytes per element that must be read or written
  std::size_t widest;       // the widest element, which sets an untuned case's large size
  std::size_t result;       // bytes of one result
  bool to_host;             // one result on the host, rather than one per element on the device
  std::size_t skipped = 0;  // results before the output's start, which must stay untouched

  std::size_t output_bytes(std::size_t n) const { return result * (to_host ? 1 : skipped + n); }
};

struct test_case {
  std::string name;  // algorithm/type
  footprint bytes;
  /// Both the reference and the "serial" peer.
  std::function<void(std::size_t n, void* out)> serial_loop;

  bool is_untuned() const { return name.starts_with("untuned/"); }
};

std::vector<test_case> all_cases(host_data& host);

}  // namespace bench
