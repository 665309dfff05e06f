// The commands that the library has not seen end. However fast the device is, those count as
// running, so a missing wait shows in every run.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <upsweep/core/opencl.hpp>
#include <vector>

class command_log {
 public:
  /// Whether a command with this wait list would follow one that was aborted.
  bool follows_abort(cl_command_queue queue, std::span<const cl_event> after) const {
    bool found = aborted_queues_.contains(queue);
    for (const cl_event each : after) found = found || was_aborted(each);
    return found;
  }
  bool was_aborted(cl_event done) const {
    return events_.contains(done) && events_.at(done)->is_aborted;
  }
  void abort(cl_command_queue queue) { aborted_queues_.insert(queue); }

  /// `host_user` names the command if it works on the host's memory.
  void add(cl_command_queue queue, std::span<const cl_event> after, cl_event done,
           const char* host_user) {
    const auto added =
        std::make_shared<command>(command{queue, host_user, aborted_queues_.contains(queue)});
    for (const cl_event each : after) {
      if (events_.contains(each)) added->awaited.push_back(events_.at(each));
    }
    running_[queue].push_back(added);
    if (done != nullptr) events_[done] = added;
  }

  void see_end(cl_event done) {
    if (events_.contains(done)) see_end(*events_.at(done));
  }
  void see_end(cl_command_queue queue) {
    if (!running_[queue].empty()) see_end(*pointer(running_[queue].back()));
  }
  void forget(cl_event released) { events_.erase(released); }

  /// Starts anew with healthy queues. Returns the commands that were running on the host's memory.
  std::vector<std::string> restart() {
    std::vector<std::string> host_users;
    for (const auto& [queue, commands] : running_) {
      for (const pointer& each : commands) {
        if (each->host_user != nullptr) host_users.emplace_back(each->host_user);
        each->has_ended = true;
      }
    }
    running_.clear();
    aborted_queues_.clear();
    return host_users;
  }

 private:
  struct command;
  using pointer = std::shared_ptr<command>;
  struct command {
    cl_command_queue queue;
    const char* host_user;
    bool is_aborted;
    bool has_ended = false;
    std::vector<pointer> awaited{};
  };

  /// The library sequences its commands on any queue, so the earlier ones have ended too.
  void see_end(const command& last) {
    while (!last.has_ended) {
      const pointer first = running_[last.queue].front();
      running_[last.queue].pop_front();
      first->has_ended = true;
      for (const pointer& each : first->awaited) see_end(*each);
    }
  }

  std::map<cl_command_queue, std::deque<pointer>> running_;
  std::map<cl_event, pointer> events_;
  std::set<cl_command_queue> aborted_queues_;
};
