// Fetches the binaries of new programs and stores them, off the caller's path.
//
// PoCL finishes compiling a kernel at its first launch. A binary from before that loads almost as
// slowly as source, and fetching one takes about as long as a build. So a thread waits until the
// program has run, and only then fetches it.
#pragma once

#include <chrono>
#include <condition_variable>
#include <list>
#include <thread>
#include <upsweep/core/kernel.hpp>
#include <upsweep/runtime/disk_cache.hpp>
#include <upsweep/runtime/ptx_assembler.hpp>
#include <upsweep/tuning/device_traits.hpp>

namespace upsweep::detail {

/// Everything on which a binary depends.
UPSWEEP_COLD inline std::string binary_key(const device& target, std::string_view recipe) {
  const platform runtime = target.platform();
  return format("$0\n$1\n$2\n$3\n$4\n$5\n$6",
                {runtime.name(), runtime.version(), target.vendor(), target.name(),
                 target.version(), target.driver_version(), recipe});
}

/// One for each of the program's devices; empty for those that it was not built for.
UPSWEEP_COLD inline std::vector<std::string> binaries_of(const handle<cl_program>& program) {
  const auto sizes = program.get_info<std::vector<std::size_t>>(CL_PROGRAM_BINARY_SIZES);
  std::vector<std::string> binaries(sizes.size());
  std::vector<char*> targets(sizes.size());
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    binaries[i].resize(sizes[i]);
    targets[i] = binaries[i].data();
  }
  UPSWEEP_CL(clGetProgramInfo, program, CL_PROGRAM_BINARIES, targets.size() * sizeof(char*),
             targets.data(), nullptr);
  return binaries;
}

class binary_saver {
  using clock = std::chrono::steady_clock;

 public:
  struct job {
    handle<cl_program> program;
    device target;       ///< The first of those it is built for.
    std::string recipe;  ///< The options and the source.
    std::shared_ptr<first_launch> record;
    disk_cache cache;
    clock::time_point built = clock::now();
  };

  static binary_saver& instance() { return immortal<binary_saver>(); }

  UPSWEEP_COLD void add(job added) {
    // PoCL aborts if a kernel with a required group size is fetched while it runs.
    if (contains(added.recipe, "reqd_work_group_size") && is_pocl(added.target))
      return try_to_save(added);
    static const int for_exit_on_other_threads = std::atexit(finish_at_exit);
    (void)for_exit_on_other_threads;
    os::run_at_thread_exit<finish_at_thread_end>();
    const std::lock_guard lock(mutex_);
    jobs_.push_back(std::move(added));
    if (working_) return;
    if (worker_.joinable()) worker_.join();
    worker_ = std::thread([this] { work(); });
    working_ = true;
  }

  /// Stores every binary that is still due, whether or not its program has run.
  UPSWEEP_COLD void finish() {
    std::unique_lock lock(mutex_);
    ++waiting_;
    changed_.notify_all();
    changed_.wait(lock, [&] { return !working_; });
    --waiting_;
    if (worker_.joinable()) worker_.join();
  }

  UPSWEEP_COLD static void finish_at_exit() {
    queue_registry::finish_all();
    if (!os::other_threads_are_gone()) instance().finish();
  }

 private:
  /// The thread may be ending the process, and then `atexit` is too late for a fetch under way.
  UPSWEEP_COLD static void finish_at_thread_end() {
    queue_registry::await_compilers();
    instance().finish();
  }

  // A user's program may never be launched through the library.
  static constexpr std::chrono::seconds patience{2};
  static constexpr std::chrono::milliseconds poll_interval{20};

  bool is_due(const job& waiting) const {
    if (waiting_ != 0) return true;
    if (!waiting.record->recorded) return clock::now() - waiting.built > patience;
    return has_ended(waiting.record->launch);
  }

  UPSWEEP_COLD void work() {
    std::unique_lock lock(mutex_);
    while (!jobs_.empty()) {
      const auto due =
          std::find_if(jobs_.begin(), jobs_.end(), [&](const job& each) { return is_due(each); });
      if (due == jobs_.end()) {
        changed_.wait_for(lock, poll_interval);
        continue;
      }
      lock.unlock();
      try_to_save(*due);
      lock.lock();
      jobs_.erase(due);
    }
    working_ = false;
    changed_.notify_all();
  }

  static void try_to_save(const job& due) {
    try {
      save(due);
    } catch (const std::exception&) {
      // The next process builds from source, as this one did.
    }
  }

  UPSWEEP_COLD static void save(const job& due) {
    if (due.record->recorded && due.record->launch.status() < 0) return;
    const auto devices = due.program.get_info<std::vector<cl_device_id>>(CL_PROGRAM_DEVICES);
    std::vector<std::string> binaries = binaries_of(due.program);
    for (std::size_t i = 0; i < binaries.size(); ++i) {
      if (binaries[i].empty()) continue;
      const device target(devices[i]);
      if (ptx_assembler::is_needed(binaries[i], due.recipe)) {
        binaries[i] = ptx_assembler::assemble(binaries[i], target);
      }
      due.cache.store(binary_key(target, due.recipe), binaries[i]);
    }
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::list<job> jobs_;
  std::thread worker_;
  bool working_ = false;
  int waiting_ = 0;
};

inline const bool binaries_saved_at_exit =
    os::run_at_main_thread_exit<binary_saver::finish_at_exit>();

}  // namespace upsweep::detail
