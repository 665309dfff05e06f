#include "trial.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "sorted_answers.hpp"
#include "timing.hpp"

namespace bench {
namespace {

// Allows six standard errors, of a distribution whose tails are no heavier than the normal one's.
void check_moments(const float* values, std::size_t n, const moments& right) {
  double sum = 0, squares = 0;
  for (std::size_t i = 0; i < n; ++i) {
    sum += values[i] - right.mean;
    squares += (values[i] - right.mean) * (values[i] - right.mean);
  }
  const auto count = static_cast<double>(n);
  if (!(std::abs(sum) <= 6 * std::sqrt(count * right.variance)) ||
      !is_near(squares / count, right.variance, 6 * std::sqrt(2 / count))) {
    throw std::runtime_error("wrong mean or variance");
  }
}

// Sorts the parts of an output whose order is free, so that only one result is right. Random values
// are checked and cleared.
void settle(host_data& host, const place& position, std::size_t n) {
  if (position.drawn_from) {
    check_moments(static_cast<float*>(host.get(position.which)), n, *position.drawn_from);
    host.clear(position.which, n * sizeof(float));
  }
  if (position.ordered == order::everywhere) return;
  u32* const first = static_cast<u32*>(host.get(position.which));
  u32* middle = first + position.first(n);
  if (position.ordered == order::around) sort_words(first, middle++);
  sort_words(middle, first + n);
}

void compare(const returned& result, const returned& answer, double tolerance) {
  const double real = result.real.value_or(std::nan(""));
  if (answer.real && !is_near(real, *answer.real, tolerance)) {
    throw std::runtime_error("wrong return value: " + std::to_string(real) + " for " +
                             std::to_string(*answer.real));
  }
  if (result.count != 0 && answer.count != 0 && result.words != answer.words) {
    throw std::runtime_error("wrong return value");
  }
}

}  // namespace

const test_case* find_case(const implementation& by, const std::string& name) {
  const auto found = std::ranges::find(by.cases, name, &test_case::name);
  return found == by.cases.end() ? nullptr : &*found;
}

trial::trial(host_data& host, memory& arrays, const test_case& test, std::size_t n)
    : host_(host), arrays_(arrays), test_(test), n_(n) {
  for (const place& each : test.places) {
    // Offsets have no length until they are made.
    const std::size_t end = is_offsets(each.which) ? 0 : each.end_byte(host, n);
    host.reserve(each.which, end, n);
    if (each.source) host.reserve(*each.source, end, n);
    if (is_output(each.which)) outputs[each.which] = std::max(outputs[each.which], end);
  }
  call_ = test.bind(n);
}

void trial::restore() {
  for (const place& each : test_.places) {
    if (!each.source) continue;
    arrays_.restore(*each.source, each.which, each.first(n_) * each.element_bytes,
                    each.length(host_, n_) * each.element_bytes);
    arrays_.finish();
  }
}

returned trial::run_afresh() {
  for (const auto& [output, bytes] : outputs) arrays_.clear(output, bytes);
  // A sub-buffer is not always ordered after commands on its parent.
  arrays_.finish();
  restore();
  const returned result = call_();
  arrays_.finish();
  return result;
}

double trial::seconds(double budget) {
  const auto work = [&] {
    call_();
    // A call that only returns a value has already waited.
    if (!outputs.empty()) arrays_.finish();
  };
  return median_seconds(budget, work, [&] { restore(); });
}

verifier::verifier(host_data& host)
    : host_(host), serial_(serial_implementation(host)), sorts_(sorted_answers(host)) {}

void verifier::find_answer(const std::string& name, std::size_t n) {
  const test_case& test = *find_case(find_case(sorts_, name) ? sorts_ : serial_, name);
  trial reference(host_, *serial_.arrays, test, n);
  answer_ = reference.run_afresh();
  bytes_moved_ = 0;
  for (const place& each : test.places) {
    if (each.drawn_from || each.ordered == order::nowhere) settle(host_, each, n);
    bytes_moved_ += place::share(each.reads, each.length(host_, n) * each.element_bytes);
    // A call returns its outputs' ends in their order.
    const std::size_t index = each.which == array::output ? 0 : 1;
    if (is_output(each.which) && each.ends_at_result && index < answer_.count) {
      reference.outputs[each.which] = answer_.words[index];
    }
  }
  for (const auto& [output, bytes] : reference.outputs) {
    host_.expect(output, bytes);
    bytes_moved_ += bytes;
  }
  answered_ = {test.name, n};
}

trial verifier::verified(memory& arrays, const test_case& test, std::size_t n) {
  if (answered_ != std::pair(test.name, n)) find_answer(test.name, n);
  trial tried(host_, arrays, test, n);
  const returned result = tried.run_afresh();
  double tolerance = 0;
  for (const place& each : test.places) tolerance = std::max(tolerance, each.tolerance);
  compare(result, answer_, tolerance);
  for (const auto& each : tried.outputs) {
    const std::size_t bytes = host_.expected_bytes(each.first);
    if (bytes != 0) arrays.download(each.first, bytes);
  }
  for (const place& each : test.places) settle(host_, each, n);
  for (const auto& each : tried.outputs) {
    if (!host_.is_as_expected(each.first, tolerance)) throw std::runtime_error("wrong output");
  }
  return tried;
}

}  // namespace bench
