// Runs the cases of one algorithm under drawn policies, and compares the host's outcome with the
// device's.
#pragma once

#include "support/checks.hpp"
#include "support/dice.hpp"

/// A number for each element, which tells it from the others of its type.
using prints = std::vector<ulong_>;

/// What a case leaves: its results, and then each operand in the order of its making.
using outcome = std::vector<prints>;

struct trial {
  ulong_ seed;
  std::size_t size;
  us::command_queue queue;
};

using trial_runner = outcome (*)(const trial&);

void run_campaign(ulong_ seed, const std::string& flavour, trial_runner on_host,
                  trial_runner on_device);
