// Finds the functions and macros that a piece of the user's OpenCL C defines.
#pragma once

#include <string>
#include <upsweep/codegen/name_clashes.hpp>

namespace upsweep::detail {

/// What stands at the outermost level of `text`, with each bracket emptied. Comments, literals,
/// directives and conditional parts are left out.
UPSWEEP_COLD inline std::string outermost_level(std::string_view text) {
  std::string level;
  int brackets = 0;
  int conditions = 0;
  const auto skip_past = [&](std::string_view end) {
    const std::size_t at = text.find(end, 1);
    const std::string_view skipped = text.substr(0, at);
    text.remove_prefix(at == std::string_view::npos ? text.size() : at + end.size());
    return skipped;
  };
  while (!text.empty()) {
    const char c = text.front();
    if (c == '#') {
      std::string_view line = skip_past("\n");
      const std::string_view directive = trim(line.substr(1));
      conditions += directive.starts_with("if") ? 1 : directive.starts_with("endif") ? -1 : 0;
      while (trim(line).ends_with('\\')) line = skip_past("\n");
    } else if (text.starts_with("//") || text.starts_with("/*")) {
      skip_past(text[1] == '/' ? "\n" : "*/");
      level += ' ';
    } else if (c == '\'' || c == '"') {
      std::size_t at = 1;
      while (at < text.size() && text[at] != c && text[at] != '\n') at += text[at] == '\\' ? 2 : 1;
      text.remove_prefix(std::min(at + 1, text.size()));
    } else {
      text.remove_prefix(1);
      if (conditions > 0) continue;
      if (c == ')' || c == '}') --brackets;
      if (brackets == 0) level += c;
      if (c == '(' || c == '{') ++brackets;
    }
  }
  return level;
}

/// The names of the macros that `text` defines, each between two blanks.
UPSWEEP_COLD inline std::string defined_macros(std::string_view text) {
  std::string names = " ";
  for_each_word(text, [&](std::string_view before, std::string_view word, auto) {
    constexpr std::string_view directive = "define";
    before = trim(before);
    if (!before.ends_with(directive)) return;
    before.remove_suffix(directive.size());
    if (trim(before).ends_with('#')) names += format("$0 ", {word});
  });
  return names;
}

/// The same for its functions. One of the `macros` may look like the head of a function.
UPSWEEP_COLD inline std::string defined_functions(std::string_view text, std::string_view macros) {
  std::string names = " ";
  for_each_word(outermost_level(text), [&](auto, std::string_view word, std::string_view after) {
    after = trim(after);
    if (word.starts_with("__") || is_listed(macros, word)) return;  // the first is an attribute
    if (after.starts_with("()") && trim(after.substr(2)).starts_with('{')) {
      names += format("$0 ", {word});
    }
  });
  return names;
}

}  // namespace upsweep::detail
