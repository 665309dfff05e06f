// Seeded cases, and damage for a file or a setting.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <string>

#include "support/dice.hpp"

class text_dice : public dice {
 public:
  using dice::dice;

  std::string bytes(std::size_t count) {
    std::string made(count, '\0');
    for (char& c : made) c = static_cast<char>(bits());
    return made;
  }

  std::string in_any_case(std::string text) {
    for (char& c : text) {
      if (one_in(3)) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
    }
    return text;
  }

  /// `text` after one to three changes, which may by chance leave it as it was.
  std::string damaged(std::string text) {
    for (std::size_t changes = 1 + below(3); changes > 0; --changes) {
      const std::size_t at = below(1 + (one_in(3) ? text.size() % 64 : text.size()));
      const std::size_t length = std::min(1 + below(one_in(4) ? 600 : 8), text.size() - at);
      const std::size_t kind = below(8);
      if (kind == 0 && at < text.size()) text[at] = static_cast<char>(text[at] ^ 1 << below(8));
      if (kind == 1) text.resize(at);
      if (kind == 2) text.erase(at, length);
      if (kind == 3) text.insert(at, bytes(1 + below(8)));
      if (kind == 4) text.replace(at, length, length, '\0');
      if (kind == 5) text.insert(below(text.size() + 1), text.substr(at, length));
      if (kind == 6) text.replace(at, length, bytes(length));
      if (kind == 7) {
        text.insert(at, pick({"\n", "\r", " ", "#", "=", ",", "-", "0", "9", "$0", "$", "%s", "\"",
                              "\x1b[2J", "\xEF\xBB\xBF", "18446744073709551616"}));
      }
    }
    return text;
  }
};

/// Runs `check` on `UPSWEEP_FUZZ_CASES` cases, or on one in `share` of that many.
inline void fuzz(std::size_t share, const std::function<void(text_dice&)>& check) {
  const std::size_t cases = (number_from("UPSWEEP_FUZZ_CASES", 2000) + share - 1) / share;
  std::size_t seed = 0;
  for (; seed < cases && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    text_dice random(seed);
    check(random);
  }
  std::printf("             %zu cases\n", seed);
}
