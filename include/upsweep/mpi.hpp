// Algorithms over a range that is spread across the ranks of an MPI communicator. It is optional,
// and not part of <upsweep/upsweep.hpp>.
#pragma once

#include <upsweep/core/macros_aside.inc>

#include <upsweep/mpi/communicator.hpp>
#include <upsweep/mpi/reduce.hpp>
#include <upsweep/mpi/scan.hpp>
#include <upsweep/mpi/sort.hpp>

#include <upsweep/core/macros_back.inc>
