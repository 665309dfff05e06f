// What the fuzzers share: seeded choices, and their settings.
#pragma once

#include <bit>
#include <cstdint>
#include <random>
#include <upsweep/core/settings.hpp>

class dice {
 public:
  explicit dice(std::uint64_t seed) : random_(seed) {}

  std::uint64_t bits() { return random_(); }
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

inline std::size_t dice::up_to(std::size_t most) {
  if (one_in(30)) return one_in(2) ? 0 : most;
  const std::size_t power = std::size_t{1} << below(std::bit_width(most) + 1);
  const std::size_t wanted = one_in(3)   ? power * pick<std::size_t>({1, 1, 3, 5}) + below(3) - 1
                             : one_in(2) ? power / 2 + below(power)
                                         : below(most / 8 + 1);
  return wanted % (most + 1);
}

inline std::size_t number_from(const char* variable, std::size_t otherwise) {
  const std::string text = upsweep::detail::setting(variable);
  return text.empty() ? otherwise : std::stoull(text);
}
