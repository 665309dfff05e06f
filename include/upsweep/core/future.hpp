// The result of work that may still be running.
#pragma once

#include <concepts>
#include <upsweep/core/command_queue.hpp>

namespace upsweep {

template <class T>
class future;

/// Destroying a future does not wait for it; a `wait_guard` does.
template <>
class future<void> {
 public:
  future() = default;

  /// With the command's `queue`, waiting also reports a kernel that the runtime failed to launch.
  explicit future(event done, command_queue queue = {})
      : done_(std::move(done)), queue_(std::move(queue)) {}

  bool valid() const noexcept { return done_.get() != nullptr; }
  event get_event() const { return done_; }

  void wait() const {
    if (queue_.get() == nullptr) return checked().wait();
    queue_.state().check_wait(detail::wait_for_events(1, &checked().get()), "clWaitForEvents");
  }
  void get() const { wait(); }

  /// Calls `callback` once the work has ended, as `event::set_callback` does.
  template <std::invocable Callback>
  future& then(Callback callback) {
    checked().set_callback(std::move(callback));
    return *this;
  }

 private:
  const event& checked() const {
    if (!valid()) detail::fail<invalid_argument>("this future is empty: assign one before use");
    return done_;
  }

  event done_;
  command_queue queue_;
};

/// `T` is known from the start, such as the end of a copy's output.
template <class T>
class future : public future<void> {
 public:
  future() = default;
  future(T result, event done, command_queue queue = {})
      : future<void>(std::move(done), std::move(queue)), result_(std::move(result)) {}

  /// Waits, and gives the result. It may be called again.
  T get() const {
    wait();
    return result_;
  }

  template <std::invocable Callback>
  future& then(Callback callback) {
    future<void>::then(std::move(callback));
    return *this;
  }

 private:
  T result_{};
};

/// An event, a future or a `wait_list`.
template <class T>
concept waitable = requires(const T& work) {
  work.wait();
};

/// Blocks until all the futures and events are done.
void wait_for_all(const waitable auto&... work) { (work.wait(), ...); }

/// Waits as it leaves its scope, so that host memory outlives a transfer that uses it.
template <waitable Work>
class wait_guard {
 public:
  wait_guard(Work work) : work_(std::move(work)) {}
  wait_guard(const wait_guard&) = delete;
  wait_guard& operator=(const wait_guard&) = delete;

  ~wait_guard() {
    try {
      work_.wait();
    } catch (const error&) {
      // Failed work has ended too. An earlier `wait()` is the way to hear of it.
    }
  }

 private:
  Work work_;
};

}  // namespace upsweep
