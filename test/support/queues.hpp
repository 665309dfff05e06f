// Queues that are held back, or out of order.
#pragma once

#include "support/checks.hpp"

/// Holds back all later commands of a queue while it lives.
class blockage {
 public:
  explicit blockage(const us::command_queue& queue) : gate_(queue.get_context()) {
    queue.enqueue_barrier(gate_);
  }
  blockage(const blockage&) = delete;
  blockage& operator=(const blockage&) = delete;
  ~blockage() { clSetUserEventStatus(gate_, CL_COMPLETE); }

 private:
  us::user_event gate_;
};

inline constexpr cl_command_queue_properties out_of_order = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;

/// The properties of each kind of queue that the device has: in order, and perhaps out of order.
inline std::vector<cl_command_queue_properties> queue_kinds() {
  const auto offered = us::system::default_device().get_info<cl_command_queue_properties>(
      CL_DEVICE_QUEUE_PROPERTIES);
  if ((offered & out_of_order) == 0) return {0};
  return {0, out_of_order};
}
