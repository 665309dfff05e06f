// Measures how unequal some incomes are, with the population spread across MPI ranks. The answer
// is the same on any number of ranks.
//
//   mpirun -n 4 inequality [PEOPLE]

#include <cstdint>
#include <cstdio>

#include <upsweep/mpi.hpp>
#include <upsweep/upsweep.hpp>

#include "arguments.hpp"

namespace us = upsweep;
using namespace us::placeholders;

namespace {

void report(const us::mpi::communicator& ranks, std::uint64_t people) {
  const std::uint64_t from = people * ranks.rank() / ranks.size();
  const std::uint64_t to = people * (ranks.rank() + 1) / ranks.size();

  // If one rank has no room for its part, all hear of it.
  us::vector<std::uint32_t> incomes(ranks.queue());
  us::vector<std::uint64_t> earned(ranks.queue());
  ranks.together([&] {
    // Squares of uniform numbers, whose Gini coefficient is a half.
    const auto random = us::make_random_iterator(us::philox(1, 0, from));
    incomes.resize(to - from);
    earned.resize(to - from);
    us::transform(random, random + incomes.size(), incomes.begin(), (_1 >> 16) * (_1 >> 16) + 1U);
  });

  us::mpi::sort(ranks, incomes);
  // What each person and all who are poorer earn together: the Lorenz curve.
  us::mpi::inclusive_scan(ranks, incomes, earned.begin());
  const std::uint64_t total = us::mpi::reduce(ranks, incomes, std::uint64_t{0});
  const float area = us::mpi::reduce(ranks, earned, 0.f) / static_cast<float>(total);

  // The rank that has the middle person speaks.
  const std::uint64_t middle = (people - 1) / 2;
  if (middle < from || middle >= to) return;
  const std::uint32_t median = incomes[middle - from];
  const std::uint64_t poorer_half = earned[middle - from];
  std::printf("median income: %u\nshare of the poorer half: %.2f%%\nGini coefficient: %.3f\n",
              median, 100. * static_cast<double>(poorer_half) / static_cast<double>(total),
              1 - (2. * area - 1) / static_cast<double>(people));
}

}  // namespace

int main(int argc, char** argv) {
  std::uint32_t people = 10'000'000;
  if (argc > 2 || (argc == 2 && !parse_count(argv[1], people))) {
    std::fputs("usage: inequality [PEOPLE]\n", stderr);
    return 2;
  }
  MPI_Init(&argc, &argv);
  int status = 0;
  try {
    report(us::mpi::communicator(), people);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "inequality: %s\n", error.what());
    status = 1;
  }
  MPI_Finalize();
  return status;
}
