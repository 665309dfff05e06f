// Reads the examples' numeric arguments.
#pragma once

#include <charconv>
#include <cstdint>
#include <string_view>

/// Whether all of `text` is a whole number above zero that fits `count`.
inline bool parse_count(std::string_view text, std::uint32_t& count) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
  return error == std::errc() && end == text.data() + text.size() && count > 0;
}
