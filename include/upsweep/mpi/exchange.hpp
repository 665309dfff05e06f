// The messages that ranks send each other. Values travel as bytes.
#pragma once

#include <span>
#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/mpi/communicator.hpp>
#include <upsweep/skeleton/overlap.hpp>

namespace upsweep::detail {

/// What each rank's `step()` returns, in the order of the ranks.
template <class Step>
auto from_each(const mpi::communicator& ranks, Step step) {
  using result = decltype(step());
  std::vector<result> all;
  ranks.together([&] {
    all.resize(ranks.size());
    all[ranks.rank()] = step();
  });
  MPI_Allgather(MPI_IN_PLACE, 0, MPI_BYTE, all.data(), sizeof(result), MPI_BYTE, ranks.get());
  return all;
}

/// Each rank gets its entry of `values` from every rank, in their place.
template <class T>
void transpose(const mpi::communicator& ranks, std::vector<T>& values) {
  MPI_Alltoall(MPI_IN_PLACE, 0, MPI_BYTE, values.data(), sizeof(T), MPI_BYTE, ranks.get());
}

/// Bytes for each rank and from each, of any length. Only planning it can throw.
class exchange {
 public:
  void send(int rank, std::span<const char> bytes) { add(rank, bytes, true); }
  void receive(int rank, std::span<char> bytes) { add(rank, bytes, false); }

  UPSWEEP_COLD void run(const mpi::communicator& ranks) noexcept {
    for (std::size_t i = 0; i < messages_.size(); ++i) {
      const auto [rank, bytes, count, is_sent] = messages_[i];
      if (is_sent) {
        MPI_Isend(bytes, count, MPI_BYTE, rank, 0, ranks.get(), &requests_[i]);
      } else {
        MPI_Irecv(const_cast<char*>(bytes), count, MPI_BYTE, rank, 0, ranks.get(), &requests_[i]);
      }
    }
    MPI_Waitall(static_cast<int>(requests_.size()), requests_.data(), MPI_STATUSES_IGNORE);
  }

 private:
  struct message {
    int rank;
    const char* bytes;
    int count;
    bool is_sent;
  };

  /// MPI counts in `int`s. Messages between two ranks arrive in order.
  UPSWEEP_COLD void add(int rank, std::span<const char> bytes, bool is_sent) {
    constexpr std::size_t longest = 16 << 20;
    for (std::size_t done = 0; done < bytes.size(); done += longest) {
      const auto count = static_cast<int>(std::min(longest, bytes.size() - done));
      messages_.push_back({rank, &bytes[done], count, is_sent});
      requests_.push_back(MPI_REQUEST_NULL);
    }
  }

  std::vector<message> messages_;
  std::vector<MPI_Request> requests_;
};

/// The queue of the containers among `bound`, or else the rank's own.
inline command_queue queue_on_rank(const mpi::communicator& ranks, arguments& bound) {
  return bound.has_memory() ? choose_queue({}, bound) : ranks.queue();
}

}  // namespace upsweep::detail

/// As `UPSWEEP_RANGE_FORM`, after the communicator.
#define UPSWEEP_MPI_RANGE_FORM(name)                                                              \
  template <any_range Range, class... Rest>                                                       \
  auto name(const communicator& ranks, Range&& range, const Rest&... rest)                        \
      ->decltype(mpi::name(ranks, std::ranges::begin(range), std::ranges::end(range), rest...)) { \
    return mpi::name(ranks, std::ranges::begin(range), std::ranges::end(range), rest...);         \
  }
