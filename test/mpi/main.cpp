// Every rank runs every test, so none may leave a test early: use EXPECT, never ASSERT.

#include "ranks.hpp"

const mpi::communicator& world() {
  static const mpi::communicator ranks;  // and so it outlives MPI
  return ranks;
}

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  const bool needs_mpi =
      throws<us::invalid_argument>([] { const mpi::communicator early; }, {"MPI_Init"});
  MPI_Init(&argc, &argv);
  GTEST_FLAG_SET(brief, world().rank() != 0);
  testing::InitGoogleTest(&argc, argv);
  const int result = RUN_ALL_TESTS();
  MPI_Finalize();
  return needs_mpi ? result : EXIT_FAILURE;
}
