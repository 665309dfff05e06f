// Finds the functions that a piece of the user's OpenCL C defines.
#pragma once

#include <string>
#include <upsweep/codegen/name_clashes.hpp>

namespace upsweep::detail {

/// What stands at the outermost level of `text`, with each bracket emptied. Comments, directives
/// and conditional parts are left out.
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

/// Their names, each between two blanks.
UPSWEEP_COLD inline std::string defined_functions(std::string_view text) {
  std::string names = " ";
  for_each_word(outermost_level(text), [&](auto, std::string_view word, std::string_view after) {
    after = trim(after);
    // Capitals are taken for a macro, and underscores for an attribute.
    const bool is_other =
        word.starts_with("__") ||
        word.find_first_of("abcdefghijklmnopqrstuvwxyz") == std::string_view::npos;
    if (!is_other && after.starts_with("()") && trim(after.substr(2)).starts_with('{')) {
      names += format("$0 ", {word});
    }
  });
  return names;
}

}  // namespace upsweep::detail
