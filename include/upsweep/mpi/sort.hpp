// Sorts a range that is spread across ranks. Each sorts its part, finds where its share of the
// result lies in all the parts, fetches that, and sorts again.
#pragma once

#include <numeric>
#include <optional>
#include <upsweep/mpi/exchange.hpp>
#include <upsweep/piecewise/run_cutter.hpp>

namespace upsweep {
namespace detail {

/// The steps of the sort that do not depend on its types. All are collective.
class rank_runs {
 public:
  /// Each rank has a sorted `run` in host memory. `lengths` are all of theirs.
  rank_runs(const mpi::communicator& ranks, std::span<const std::uint64_t> lengths, const char* run,
            std::size_t item_bytes)
      : ranks_(ranks), lengths_(lengths), run_(run), item_bytes_(item_bytes) {}

  /// Fills `share` with this rank's elements of the result, as a sorted run from each rank in turn.
  UPSWEEP_COLD void fetch(char* share, const run_cutter::narrowing& narrow) const {
    // In this rank's run, each rank's share ends where the next one's starts.
    std::vector<std::uint64_t> ends = find_ends(narrow);
    transpose(ranks_, ends);
    std::vector<std::uint64_t> counts;
    ranks_.together([&] {
      if (!std::ranges::is_sorted(ends)) {
        fail<invalid_argument>(
            "the comparator is not a strict weak order, or differs between ranks. No element has "
            "left its rank.");
      }
      counts = ends;
      std::adjacent_difference(counts.begin(), counts.end(), counts.begin());
    });
    transpose(ranks_, counts);

    exchange elements;
    ranks_.together([&] {
      for (int rank = 0; rank < ranks_.size(); ++rank) {
        const std::uint64_t start = rank > 0 ? ends[rank - 1] : 0;
        elements.receive(rank, {share, counts[rank] * item_bytes_});
        elements.send(rank, {run_ + start * item_bytes_, run_ + ends[rank] * item_bytes_});
        share += counts[rank] * item_bytes_;
      }
    });
    elements.run(ranks_);
  }

 private:
  /// Where this rank's share ends in each rank's run.
  UPSWEEP_COLD std::vector<std::uint64_t> find_ends(const run_cutter::narrowing& narrow) const {
    constexpr std::uint64_t samples_per_round = 4096;
    std::optional<run_cutter> cutter;
    std::vector<run_cutter::sampling> asked;
    std::vector<std::uint64_t> ends;
    ranks_.together([&] {
      for (const std::uint64_t length : lengths_) asked.push_back({0, length});
      const auto through_mine = lengths_.first(ranks_.rank() + 1);
      cutter.emplace(asked, std::reduce(through_mine.begin(), through_mine.end()),
                     samples_per_round);
      ends.resize(lengths_.size());
    });
    for (;;) {
      int is_done = cutter->is_done() ? 1 : 0;
      MPI_Allreduce(MPI_IN_PLACE, &is_done, 1, MPI_INT, MPI_MIN, ranks_.get());
      if (is_done != 0) break;
      std::ranges::copy(cutter->runs(), asked.begin());
      transpose(ranks_, asked);
      const std::vector<char> samples = trade_samples(cutter->runs(), asked);
      ranks_.together([&] {
        if (!cutter->is_done()) narrow(*cutter, samples);
      });
    }
    std::ranges::transform(cutter->runs(), ends.begin(), &run_cutter::sampling::low);
    return ends;
  }

  UPSWEEP_COLD std::vector<char> trade_samples(std::span<const run_cutter::sampling> wanted,
                                               std::span<const run_cutter::sampling> asked) const {
    std::vector<std::vector<char>> given;
    std::vector<char> got;
    exchange samples;
    ranks_.together([&] {
      given.resize(asked.size());
      for (const auto& each : wanted) got.resize(got.size() + each.count() * item_bytes_);
      char* next = got.data();
      for (int rank = 0; rank < ranks_.size(); ++rank) {
        asked[rank].append_to(given[rank], run_, item_bytes_);
        samples.receive(rank, {next, wanted[rank].count() * item_bytes_});
        samples.send(rank, given[rank]);
        next += wanted[rank].count() * item_bytes_;
      }
    });
    samples.run(ranks_);
    return got;
  }

  const mpi::communicator& ranks_;
  std::span<const std::uint64_t> lengths_;
  const char* run_;
  std::size_t item_bytes_;
};

}  // namespace detail

namespace mpi {

/// A stable sort of all ranks' elements. Each rank ends with as many as it had, however keys
/// repeat. After a failure, each has its own elements, in some order.
template <mutable_iterator It, device_function Compare = less<>,
          device_function Projection = identity<>>
void sort(const communicator& ranks, const It& first, const It& last, const Compare& compare = {},
          const Projection& projection = {}) {
  using T = detail::value_of<It>;
  std::uint64_t n = 0;
  command_queue queue;
  detail::host_array<T> own, share;
  const auto sort_own = [&] { detail::skeleton::sort(first, n, compare, projection, queue); };
  const std::vector<std::uint64_t> lengths = detail::from_each(ranks, [&] {
    n = detail::length_of(first, last);
    detail::arguments bound;
    bound.range(first, n, detail::access::write);
    detail::trace<2>(compare).bind(bound);
    detail::trace<1>(projection).bind(bound);
    queue = detail::queue_on_rank(ranks, bound);
    sort_own();
    if (n != 0 && ranks.size() > 1) {
      own = detail::allocate_host<T>(n);
      share = detail::allocate_host<T>(n);
      detail::download(first, n, own.get(), queue);
    }
    queue.finish();
    return n;
  });
  if (ranks.size() == 1) return;

  const detail::rank_runs runs(ranks, lengths, reinterpret_cast<const char*>(own.get()), sizeof(T));
  runs.fetch(reinterpret_cast<char*>(share.get()),
             detail::run_cutter::narrowing_by<T>(compare, projection, queue));
  try {
    ranks.together([&] {
      if (n == 0) return;
      detail::upload(share.get(), n, first, queue);
      sort_own();
      queue.finish();
    });
  } catch (const rank_error&) {
    ranks.together([&] {
      if (n != 0) detail::upload(own.get(), n, first, queue);
    });
    throw;
  }
}

UPSWEEP_MPI_RANGE_FORM(sort)

}  // namespace mpi
}  // namespace upsweep
