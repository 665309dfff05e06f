// Times the algorithms across MPI ranks, and counts the bytes that a rank sends for each.
//
//   mpirun -n 4 upsweep-ranks [ELEMENTS_PER_RANK]

#include <cstdio>
#include <functional>
#include <stdexcept>
#include <upsweep/mpi.hpp>
#include <upsweep/upsweep.hpp>

#include "../example/arguments.hpp"
#include "timing.hpp"

namespace {

namespace us = upsweep;
namespace mpi = us::mpi;
using namespace us::placeholders;
using u32 = std::uint32_t;
using u64 = std::uint64_t;

/// What the library has asked of MPI. A collective counts as if each rank sent to each directly.
struct traffic {
  u64 collectives = 0, bytes = 0;
  int others = 0, rank = 0;

  void add_collective(u64 bytes_to_each) {
    ++collectives;
    bytes += bytes_to_each * others;
  }
} sent;

u64 over_ranks(u64 own, MPI_Op op) {
  PMPI_Allreduce(MPI_IN_PLACE, &own, 1, MPI_UINT64_T, op, MPI_COMM_WORLD);
  return own;
}

/// What the previous rank gives, or 0 on the first.
u64 from_previous(u64 own) {
  u64 got = 0;
  MPI_Sendrecv(&own, 1, MPI_UINT64_T, sent.rank < sent.others ? sent.rank + 1 : MPI_PROC_NULL, 0,
               &got, 1, MPI_UINT64_T, sent.rank > 0 ? sent.rank - 1 : MPI_PROC_NULL, 0,
               MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  return got;
}

u64 sum_of(const us::vector<u32>& values) {
  return over_ranks(us::reduce(values, u64{0}), MPI_SUM);
}

void report(const mpi::communicator& ranks, u64 n) {
  us::vector<u32> x(n, ranks.queue()), y(n, ranks.queue());
  us::philox(1, ranks.rank()).generate(x);
  const auto heads = us::make_transform_iterator(x.begin(), _1 < (1U << 26));
  const auto is_scan = [&](u32 heads_below) {
    const auto step = [=](auto before, auto value) {
      return us::select(value < heads_below, 0U, before) + value;
    };
    const u32 first = x[0], previous = from_previous(y.back());
    const auto expected = us::make_transform_iterator(
        us::make_zip_iterator(y.begin(), x.begin() + 1), step(us::get<0>(_1), us::get<1>(_1)));
    return y[0] == step(previous, first) && us::equal(y.begin() + 1, y.end(), expected);
  };
  const auto row = [&](const char* name, const std::function<void()>& call,
                       const std::function<bool()>& is_right, u32 key_mask = ~0U) {
    std::vector<double> times;
    traffic cost;
    for (int run = 0; run < 6; ++run) {
      y = x & key_mask;
      ranks.together([&] { ranks.queue().finish(); });
      sent.collectives = sent.bytes = 0;
      const double seconds = bench::seconds_of(call);
      if (run > 0) times.push_back(seconds);
      cost = sent;
    }
    if (over_ranks(is_right() ? 0 : 1, MPI_MAX) != 0) throw std::runtime_error("wrong output");
    const u64 micros = over_ranks(static_cast<u64>(bench::median(times) * 1e6), MPI_MAX);
    const u64 bytes = over_ranks(cost.bytes, MPI_MAX);
    if (ranks.rank() != 0) return;
    std::printf("| %s | %.2f | %.0f | %.0f |\n", name, static_cast<double>(micros) / 1e3,
                static_cast<double>(cost.collectives), static_cast<double>(bytes));
  };
  const auto is_sort = [&](u32 key_mask) {
    return [&, key_mask] {
      const bool follows = from_previous(y.back()) <= y[0];
      const u64 sum = sum_of(y);
      const bool is_sorted = us::is_sorted(y);
      y = x & key_mask;
      return sum == sum_of(y) && follows && is_sorted;
    };
  };

  u64 total = 0;
  row(
      "reduce", [&] { total = mpi::reduce(ranks, x, u64{0}); }, [&] { return total == sum_of(x); });
  row(
      "inclusive_scan", [&] { mpi::inclusive_scan(ranks, x, y.begin()); },
      [&] { return is_scan(0); });
  row(
      "segmented scan", [&] { mpi::segmented_inclusive_scan(ranks, x, heads, y.begin()); },
      [&] { return is_scan(1U << 26); });
  row(
      "sort", [&] { mpi::sort(ranks, y); }, is_sort(~0U));
  row(
      "sort, 4 distinct keys", [&] { mpi::sort(ranks, y); }, is_sort(3), 3);
}

}  // namespace

// MPI's profiling interface lets a program stand in for these.
int MPI_Isend(const void* from, int count, MPI_Datatype type, int rank, int tag, MPI_Comm ranks,
              MPI_Request* request) {
  if (rank != sent.rank) sent.bytes += count;
  return PMPI_Isend(from, count, type, rank, tag, ranks, request);
}
int MPI_Allreduce(const void* from, void* to, int count, MPI_Datatype type, MPI_Op op,
                  MPI_Comm ranks) {
  sent.add_collective(count * sizeof(int));
  return PMPI_Allreduce(from, to, count, type, op, ranks);
}
int MPI_Bcast(void* values, int count, MPI_Datatype type, int root, MPI_Comm ranks) {
  sent.add_collective(root == sent.rank ? count : 0);
  return PMPI_Bcast(values, count, type, root, ranks);
}
#define COUNT_EXCHANGE(name)                                                              \
  int name(const void* from, int from_count, MPI_Datatype from_type, void* to, int count, \
           MPI_Datatype type, MPI_Comm ranks) {                                           \
    sent.add_collective(count);                                                           \
    return P##name(from, from_count, from_type, to, count, type, ranks);                  \
  }
COUNT_EXCHANGE(MPI_Allgather)
COUNT_EXCHANGE(MPI_Alltoall)

int main(int argc, char** argv) {
  u32 n = 1 << 24;
  if (argc > 2 || (argc == 2 && !parse_count(argv[1], n))) {
    std::fputs("usage: upsweep-ranks [ELEMENTS_PER_RANK]\n", stderr);
    return 2;
  }
  MPI_Init(&argc, &argv);
  try {
    const mpi::communicator ranks;
    sent = {.others = ranks.size() - 1, .rank = ranks.rank()};
    if (ranks.rank() == 0) {
      std::printf(
          "%s: %d ranks of %u u32\n\n| | ms | Collectives | Bytes sent |\n|---|---|---|---|\n",
          ranks.queue().get_device().name().c_str(), ranks.size(), n);
    }
    report(ranks, n);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "upsweep-ranks: %s\n", error.what());
    MPI_Abort(MPI_COMM_WORLD, 1);
  }
  MPI_Finalize();
}
