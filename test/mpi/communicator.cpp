#include "ranks.hpp"

namespace {

TEST(MpiCommunicator, ABadArgumentOnOneRankThrowsOnAll) {
  const int last = world().size() - 1;
  const bool is_last = world().rank() == last;
  const auto op = chain<affine>::on_device();
  const std::vector<affine> maps(10, {1, 1});
  us::vector<affine> x(maps, world().queue());
  const std::string named = "rank " + std::to_string(last) + " of";

  EXPECT_TRUE(throws<mpi::rank_error>(
      [&] { mpi::inclusive_scan(world(), x, x.begin() + (is_last ? 1 : 0), op); },
      {named, "too short"}));
  EXPECT_TRUE(throws<mpi::rank_error>(
      [&] { mpi::inclusive_scan(world(), x.begin(), x.end() - 1, x.begin() + is_last, op); },
      {named, "overlaps"}));
  EXPECT_TRUE(throws<mpi::rank_error>(
      [&] { mpi::reduce(world(), x.begin() + 1, x.begin() + !is_last, affine{}, op); },
      {named, "swap"}));
  EXPECT_TRUE(holds(x, maps));
  EXPECT_EQ(mpi::reduce(world(), x, affine{1, 0}, op).shift, 10U * world().size());
}

TEST(MpiCommunicator, TheLowestFailureIsToldAndTheOwnIsNested) {
  const int lowest = world().size() / 2;
  int told = -1, nested = -1;
  try {
    world().together([&] {
      if (world().rank() >= lowest) throw world().rank();
    });
  } catch (const mpi::rank_error& failure) {
    told = failure.rank();
    try {
      std::rethrow_if_nested(failure);
    } catch (int own) {
      nested = own;
    }
  }
  EXPECT_EQ(told, lowest);
  EXPECT_EQ(nested, world().rank() >= lowest ? world().rank() : -1);
}

TEST(MpiCommunicator, ARankThatFailsBeforeACallDoesNotLeaveTheOthersInIt) {
  const us::vector<affine> x(1, {1, 1}, world().queue());
  const auto count = [&] {
    return mpi::reduce(world(), x, affine{1, 0}, chain<affine>::on_device());
  };
  for (const bool is_caught_inside : {false, true}) {
    const auto step = [&] {
      if (world().rank() == world().size() / 2) throw us::error("no room");
      if (is_caught_inside) throws<mpi::rank_error>(count);
      count();
    };
    EXPECT_TRUE(throws<mpi::rank_error>([&] { world().together(step); }, {"no room"}));
  }
  world().together([&] {
    EXPECT_TRUE(
        throws<mpi::rank_error>([] { world().together([] { throw us::error("inner"); }); }));
    EXPECT_EQ(count().shift, static_cast<uint_>(world().size()));
  });
}

TEST(MpiCommunicator, SomeRanksInAnotherOrder) {
  MPI_Comm half = MPI_COMM_NULL;
  MPI_Comm_split(MPI_COMM_WORLD, world().rank() % 2, -world().rank(), &half);
  const mpi::communicator ranks(half, world().queue());
  MPI_Comm_free(&half);

  const us::vector<affine> x(1, {3, static_cast<uint_>(world().rank())}, ranks.queue());
  uint_ expected = 0;
  for (int rank = world().size() - 1; rank >= 0; --rank) {
    if (rank % 2 == world().rank() % 2) expected = 3 * expected + rank;
  }
  EXPECT_EQ(mpi::reduce(ranks, x, affine{1, 0}, chain<affine>::on_device()).shift, expected);
  EXPECT_TRUE(throws<us::invalid_argument>([] { mpi::communicator{MPI_COMM_NULL}; }, {"null"}));
}

// The tests have PoCL offer two devices.
TEST(MpiCommunicator, RanksOfANodeTakeItsDevicesInTurn) {
  const std::vector<us::device> offered = us::system::default_device().platform().devices();
  EXPECT_EQ(world().queue().get_device().id(), offered[world().rank() % offered.size()].id());
}

}  // namespace
