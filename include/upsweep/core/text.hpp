// Builds messages and OpenCL C. Nothing here depends on the locale.
#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <upsweep/core/opencl.hpp>

namespace upsweep::detail {

/// An argument of `format`: a piece of text or an integer.
class format_argument {
 public:
  format_argument(const char* text) : text_(text) {}
  format_argument(std::string_view text) : text_(text) {}
  format_argument(const std::string& text) : text_(text) {}
  format_argument(std::integral auto number)
      : number_(static_cast<std::int64_t>(number)), is_number_(true) {}

  void append_to(std::string& out) const {
    out += is_number_ ? std::string_view(std::to_string(number_)) : text_;
  }

 private:
  std::string_view text_;
  std::int64_t number_ = 0;
  bool is_number_ = false;
};

using format_arguments = std::initializer_list<format_argument>;

/// Replaces `$0` to `$9` by the arguments. Braces, which OpenCL C is full of, stay as they are.
UPSWEEP_COLD inline std::string format(std::string_view pattern, format_arguments arguments) {
  std::string out;
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    if (pattern[at] == '$') {
      arguments.begin()[pattern[++at] - '0'].append_to(out);
    } else {
      out += pattern[at];
    }
  }
  return out;
}

/// Appends `item` to a comma-separated list.
UPSWEEP_COLD inline void append_item(std::string& list, std::string_view item) {
  if (!list.empty()) list += ", ";
  list += item;
}

inline std::string_view trim(std::string_view text, std::string_view unwanted = " \t\r\n") {
  const auto first = text.find_first_not_of(unwanted);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(unwanted) - first + 1);
}

UPSWEEP_COLD inline std::string lower_case(std::string_view text) {
  std::string out(text);
  for (char& c : out) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return out;
}

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// Editors on Windows start a UTF-8 file with a mark that some OpenCL compilers reject.
inline std::string_view without_byte_order_mark(std::string_view text) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  return text.substr(text.starts_with(mark) ? mark.size() : 0);
}

/// Removes the text up to the next `separator` from the front of `text`, and returns it.
inline std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view front = text.substr(0, text.find(separator));
  text.remove_prefix(front.size() + (front.size() < text.size() ? 1 : 0));
  return front;
}

inline constexpr std::string_view identifier_characters =
    "_0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

inline bool is_identifier(std::string_view text) {
  return !text.empty() && (text[0] < '0' || text[0] > '9') &&
         text.find_first_not_of(identifier_characters) == std::string_view::npos;
}

/// The identifier that `text` ends with: the name in a declaration.
inline std::string_view last_identifier(std::string_view text) {
  text = trim(text);
  return text.substr(text.find_last_not_of(identifier_characters) + 1);
}

}  // namespace upsweep::detail
