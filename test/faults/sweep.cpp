#include "faults/sweep.hpp"

#include <unistd.h>

namespace {

using driver_layer::fault;

constexpr std::pair<fault, const char*> fault_names[] = {
    {fault::one_error, "one error"},
    {fault::one_shortage, "one shortage"},
    {fault::lost_device, "a lost device"},
    {fault::full_memory, "full memory"},
    {fault::failed_allocation, "a failed allocation"},
    {fault::aborted_command, "an aborted command"},
    {fault::skipped_launch, "a skipped launch"}};

const std::vector<std::string> nothing;
int sweep_count = 0;

}  // namespace

bool trial::aborts_commands() const {
  return nth_ != 0 && (kind_ == fault::aborted_command || kind_ == fault::skipped_launch);
}

bool trial::lacks_memory() const { return kind_ == fault::full_memory || fails_allocations(); }

bool trial::keeps_contents() const {
  return lacks_memory() || (!aborts_commands() && !queue.state().out_of_order);
}

bool trial::attempt(const std::function<void()>& action) {
  queue.finish();
  us::trim_pool();
  driver_layer::arm(kind_, nth_ != 0 ? nth_ : LONG_MAX);
  std::string message;
  bool has_returned = false;
  try {
    action();
    has_returned = true;
  } catch (const us::error& failure) {
    message = failure.what();
    EXPECT_TRUE(!lacks_memory() || has_parts(message, {"Free some"})) << message;
  } catch (...) {
    driver_layer::disarm();
    throw;
  }
  const driver_layer::outcome after = driver_layer::disarm();
  struck_ = after.struck;
  EXPECT_TRUE(has_returned || !struck_.empty()) << "without a fault: " << message;
  EXPECT_EQ(after.host_users, nothing) << "may use freed memory, after " << struck_ << " failed";
  if (!has_returned && aborts_commands()) {
    try {
      queue.finish();
    } catch (const us::error&) {
      // It tells of the aborted commands that the action has not heard of.
    }
  }
  return has_returned;
}

void sweep(const std::function<void(trial&)>& scenario,
           const std::function<us::command_queue()>& make_queue) {
  constexpr unsigned hang_seconds = 300;
  const us::context context = us::system::default_context();
  long faults = 0;
  for (const auto& [kind, name] : fault_names) {
    SCOPED_TRACE(name);
    us::release(context);
    driver_layer::accept_holdings();
    {
      const us::command_queue queue = make_queue();
      for (long nth = 1; !testing::Test::HasFailure(); ++nth, ++faults) {
        SCOPED_TRACE("at call " + std::to_string(nth));
        alarm(hang_seconds);
        trial healthy(queue, kind, 0), failing(queue, kind, nth);
        if (nth == 1) scenario(healthy);
        scenario(failing);
        if (failing.struck().empty()) break;
        SCOPED_TRACE("in the run after " + failing.struck() + " failed");
        scenario(healthy);
      }
      us::release(context);
    }
    alarm(0);
    // A thread of the library's may still be ending.
    eventually([] { return us::detail::helper_thread_pass::count() == 0; });
    EXPECT_EQ(driver_layer::leaked_references(), nothing);
    if (kind != fault::lost_device) {
      EXPECT_EQ(driver_layer::leaked_mappings(), nothing);
    }
  }
  EXPECT_GT(faults, 0);
  std::printf("             %ld faults\n", faults);
  ++sweep_count;
}

int sweeps_done() { return sweep_count; }
