// One implementation of one case at one size, ready to be checked and timed.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <utility>

#include "implementation.hpp"

namespace bench {

class trial {
 public:
  trial(host_data& host, memory& arrays, const test_case& test, std::size_t n);

  /// Runs once, on outputs that hold no earlier result.
  returned run_afresh();
  /// The median of calls for about `budget` seconds. An in-place input is restored before each.
  double seconds(double budget);

  /// How many bytes of each output the case may write.
  std::map<array, std::size_t> outputs;

 private:
  void restore();

  host_data& host_;
  memory& arrays_;
  const test_case& test_;
  std::size_t n_;
  call call_;
};

/// Keeps the last right answer: the implementations of a case run one after another.
class verifier {
 public:
  explicit verifier(host_data& host);

  /// Throws if the result is wrong. Also warms the call up.
  trial verified(memory& arrays, const test_case& test, std::size_t n);

  const implementation& serial() const { return serial_; }
  /// What the last case must read and write.
  std::size_t bytes_moved() const { return bytes_moved_; }

 private:
  void find_answer(const std::string& name, std::size_t n);

  host_data& host_;
  implementation serial_, sorts_;
  std::pair<std::string, std::size_t> answered_;
  returned answer_;
  std::size_t bytes_moved_ = 0;
};

/// The case of this name, or null.
const test_case* find_case(const implementation& by, const std::string& name);

}  // namespace bench
