// The ranks that the tests run on, and ways to spread a range across them.
#pragma once

#include <upsweep/mpi.hpp>

#include "support/checks.hpp"

namespace mpi = us::mpi;

const mpi::communicator& world();

/// Every rank makes the whole range, and takes this part of it.
struct part {
  std::size_t from, to, whole;

  template <class T>
  std::vector<T> of(const std::vector<T>& all) const {
    return {all.begin() + from, all.begin() + to};
  }
  template <class T>
  us::vector<T> on_device(const std::vector<T>& all) const {
    return us::vector<T>(of(all), world().queue());
  }
};

inline part part_by(const std::function<std::size_t(int rank)>& length) {
  part mine{};
  for (int rank = 0; rank < world().size(); ++rank) {
    if (rank == world().rank()) mine.from = mine.whole;
    mine.whole += length(rank);
    if (rank == world().rank()) mine.to = mine.whole;
  }
  return mine;
}

/// Even, uneven, tiny, and with empty ranks at the start, in the middle, at the end and everywhere.
inline std::vector<part> spreads() {
  return {part_by([](int) { return 20'000; }),
          part_by([](int rank) { return 3 + rank * rank * 5'001; }),
          part_by([](int) { return 1; }),
          part_by([](int rank) { return rank % 2 * 777; }),
          part_by([](int rank) { return rank % 3 == 0 ? 9'001 : 0; }),
          part_by([](int rank) { return rank + 1 == world().size() ? 100 : 0; }),
          part_by([](int) { return 0; })};
}
