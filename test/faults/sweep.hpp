// Runs a scenario again and again, with a fault at each of its OpenCL calls in turn.
#pragma once

#include "faults/driver_layer.hpp"
#include "support/checks.hpp"

/// One run of a scenario.
class trial {
 public:
  /// With an `nth` of 0, nothing fails.
  trial(const us::command_queue& served, driver_layer::fault kind, long nth)
      : queue(served), kind_(kind), nth_(nth) {}

  /// Runs `action` with the fault, and tells whether it returned. It must check its results, and
  /// may throw only the library's errors, and only after a fault.
  bool attempt(const std::function<void()>& action);

  /// Whether a call that throws must leave a container as it was. On an out-of-order queue, the
  /// barrier after its last command may fail.
  bool keeps_contents() const;

  bool fails_allocations() const { return kind_ == driver_layer::fault::failed_allocation; }

  const std::string& struck() const { return struck_; }

  /// The same in all runs with one kind of fault, so that damage to its scratch memory shows.
  const us::command_queue& queue;

 private:
  bool aborts_commands() const;
  bool lacks_memory() const;

  driver_layer::fault kind_;
  long nth_;
  std::string struck_;
};

/// For each kind of fault and each call: runs `scenario` with it, and then without. Afterwards
/// nothing may have leaked.
void sweep(
    const std::function<void(trial&)>& scenario,
    const std::function<us::command_queue()>& make_queue = [] { return new_queue(); });

/// The number of scenarios so far.
int sweeps_done();
