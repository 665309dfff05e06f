// A group of ranks, each with a device, which succeed or fail together.
#pragma once

#include <mpi.h>

#include <climits>
#include <exception>
#include <string>
#include <upsweep/core/system.hpp>
#include <vector>

namespace upsweep {
namespace detail {

/// The device for the rank at `place` on its node. Ranks take turns among the devices that
/// `UPSWEEP_DEVICE` admits, and that are of the default one's platform and kind.
UPSWEEP_COLD inline device device_for_place(std::size_t place) {
  const device best = system::default_device();
  std::vector<device> alike = matching_devices(setting("UPSWEEP_DEVICE"));
  std::erase_if(alike, [&](const device& other) {
    return other.platform().id() != best.platform().id() || kind_of(other) != kind_of(best) ||
           is_discrete(other) != is_discrete(best);
  });
  return alike[place % alike.size()];
}

}  // namespace detail

namespace mpi {

/// What every rank throws when one has failed. On a rank that did, the cause is nested in it.
class rank_error : public error {
 public:
  rank_error(int rank, const std::string& message) : error(message), rank_(rank) {}

  /// The lowest rank that failed.
  int rank() const noexcept { return rank_; }

 private:
  int rank_;
};

/// All ranks must make it, and make the same calls on it, in the same order and one at a time.
class communicator {
 public:
  /// Works on a duplicate of `ranks`, so its messages never meet the program's. Without a `queue`,
  /// the rank's place on its node chooses the device.
  explicit communicator(MPI_Comm ranks = MPI_COMM_WORLD, const command_queue& queue = {})
      : own_(ranks), queue_(queue) {
    MPI_Comm_rank(own_.raw, &rank_);
    MPI_Comm_size(own_.raw, &size_);
    MPI_Comm node = MPI_COMM_NULL;
    int place = 0;
    MPI_Comm_split_type(own_.raw, MPI_COMM_TYPE_SHARED, rank_, MPI_INFO_NULL, &node);
    MPI_Comm_rank(node, &place);
    MPI_Comm_free(&node);
    together([&] {
      if (queue_.get() != nullptr) return;
      const device target = detail::device_for_place(static_cast<std::size_t>(place));
      queue_ = target.id() == system::default_device().id()
                   ? system::default_queue()
                   : command_queue(context(target), target);
    });
  }

  int rank() const noexcept { return rank_; }
  int size() const noexcept { return size_; }
  MPI_Comm get() const noexcept { return own_.raw; }

  /// Give it to this rank's containers.
  const command_queue& queue() const noexcept { return queue_; }

  /// Calls `step()` on each rank. If it throws on any, all throw `rank_error`. It may call the
  /// algorithms on this communicator, but must make no other collective call.
  template <std::invocable Step>
  void together(Step&& step) const {
    std::exception_ptr failure;
    ++depth_;
    try {
      if (!agreed_) step();
    } catch (...) {
      failure = std::current_exception();
    }
    --depth_;
    if (!agreed_) agree(failure);
    // A rank that failed in an outer step has left it, so the others only unwind to there.
    if (agreed_)
      std::rethrow_exception(depth_ > failed_depth_ ? agreed_ : std::exchange(agreed_, {}));
  }

 private:
  struct duplicate {
    explicit duplicate(MPI_Comm original) {
      if (!is_running()) {
        detail::fail<invalid_argument>(
            "MPI is not running: call MPI_Init before making a communicator");
      }
      int joins_two_groups = 0;
      if (original != MPI_COMM_NULL) MPI_Comm_test_inter(original, &joins_two_groups);
      if (original == MPI_COMM_NULL || joins_two_groups != 0) {
        detail::fail<invalid_argument>("the MPI communicator is null, or an intercommunicator");
      }
      if (MPI_Comm_dup(original, &raw) != MPI_SUCCESS) detail::fail<error>("MPI_Comm_dup failed");
      // After an error of MPI's own the other ranks cannot be told, and would wait for ever.
      MPI_Comm_set_errhandler(raw, MPI_ERRORS_ARE_FATAL);
    }
    duplicate(const duplicate&) = delete;
    duplicate& operator=(const duplicate&) = delete;
    ~duplicate() {
      if (is_running()) MPI_Comm_free(&raw);
    }

    MPI_Comm raw = MPI_COMM_NULL;
  };

  static bool is_running() noexcept {
    int has_started = 0, has_ended = 0;
    MPI_Initialized(&has_started);
    MPI_Finalized(&has_ended);
    return has_started != 0 && has_ended == 0;
  }

  UPSWEEP_COLD void agree(const std::exception_ptr& own) const {
    std::array<int, 2> least{own ? rank_ : size_, own ? depth_ : INT_MAX};
    MPI_Allreduce(MPI_IN_PLACE, least.data(), 2, MPI_INT, MPI_MIN, own_.raw);
    if (least[0] == size_) return;
    failed_depth_ = least[1];
    try {
      fail_together(least[0], own);
    } catch (...) {
      agreed_ = std::current_exception();
    }
  }

  [[noreturn]] UPSWEEP_COLD void fail_together(int lowest, const std::exception_ptr& own) const {
    // Of a fixed size, since the failure may be that memory is full.
    std::array<char, 8192> cause{"an exception of unknown type"};
    try {
      if (own) std::rethrow_exception(own);
    } catch (const std::exception& failure) {
      cause[std::string_view(failure.what()).copy(cause.data(), cause.size() - 1)] = '\0';
    } catch (...) {
      // It has no text.
    }
    MPI_Bcast(cause.data(), cause.size(), MPI_CHAR, lowest, own_.raw);
    rank_error shared(lowest, detail::format("rank $0 of $1: $2", {lowest, size_, cause.data()}));
    if (!own) throw rank_error(shared);
    try {
      std::rethrow_exception(own);
    } catch (...) {
      std::throw_with_nested(std::move(shared));
    }
  }

  duplicate own_;
  command_queue queue_;
  int rank_ = 0;
  int size_ = 0;
  mutable int depth_ = 0;  ///< Of the steps that are under way.
  mutable int failed_depth_ = 0;
  mutable std::exception_ptr agreed_;
};

}  // namespace mpi
}  // namespace upsweep
