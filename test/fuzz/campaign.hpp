// Runs the cases of one algorithm under drawn policies, and compares the host's outcome with the
// device's.
#pragma once

#include "support/checks.hpp"

class dice {
 public:
  explicit dice(ulong_ seed) : random_(seed) {}

  ulong_ bits() { return random_(); }
  std::size_t below(std::size_t limit) { return bits() % limit; }
  bool one_in(std::size_t count) { return below(count) == 0; }
  /// Each magnitude is as likely, and so are the ends and the neighbours of a power of two.
  std::size_t up_to(std::size_t most);

  template <class T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }

 private:
  std::mt19937_64 random_;
};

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
