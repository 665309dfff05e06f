// Users name their structs and functions freely, and OpenCL C has one scope for them all. Where one
// of their names is also the library's, the library's gives way.
#pragma once

#include <algorithm>
#include <string>
#include <upsweep/core/text.hpp>

namespace upsweep::detail {

/// Calls `visit(before, word, after)` for each identifier in `text`.
template <class Visit>
void for_each_word(std::string_view text, Visit visit) {
  std::size_t at = text.find_first_of(identifier_characters);
  while (at != std::string_view::npos) {
    const std::size_t end =
        std::min(text.find_first_not_of(identifier_characters, at), text.size());
    visit(text.substr(0, at), text.substr(at, end - at), text.substr(end));
    at = text.find_first_of(identifier_characters, end);
  }
}

inline bool is_macro_name(std::string_view word) {
  return word.front() >= 'A' && word.front() <= 'Z';
}

/// The words of `users` that `library` defines as a function, a type or a macro, each between two
/// blanks.
UPSWEEP_COLD inline std::string clashing_names(std::string_view library, std::string_view users) {
  std::string used = " ";
  for_each_word(users, [&](auto, std::string_view word, auto) { used += format("$0 ", {word}); });

  std::string clashes = " ";
  for_each_word(
      library, [&](std::string_view before, std::string_view word, std::string_view after) {
        const bool is_macro = before.ends_with("#define ") && is_macro_name(word);
        if (!is_macro && !after.starts_with('(') && !after.starts_with(';')) return;
        const std::string_view line = before.substr(before.rfind('\n') + 1);
        const bool is_function = after.starts_with('(') && !contains(line, "(") &&
                                 (line.starts_with("INLINE ") || line == "void ");
        const bool is_type = word.ends_with("_t") && after.starts_with(';') && !line.ends_with('.');
        if ((is_function || is_type || is_macro) && contains(used, format(" $0 ", {word}))) {
          clashes += format("$0 ", {word});
        }
      });
  return clashes;
}

/// The name that the library's `name` goes by.
inline std::string yielded_name(std::string_view name, std::string_view clashes) {
  return format(contains(clashes, format(" $0 ", {name})) ? "upsweep_$0" : "$0", {name});
}

/// `library`, with its own uses of the `clashes` renamed. It refers to what is the user's as
/// `struct name`, `.name` or `name (…)`, and those stay.
UPSWEEP_COLD inline std::string with_names_yielded(std::string_view library,
                                                   std::string_view clashes) {
  if (trim(clashes).empty()) return std::string(library);
  std::string renamed;
  std::size_t done = 0;
  for_each_word(
      library, [&](std::string_view before, std::string_view word, std::string_view after) {
        const bool is_users = before.ends_with("struct ") || before.ends_with('.') ||
                              (after.starts_with(" (") && !before.ends_with("#define "));
        const bool is_type_or_macro = (word.ends_with("_t") || is_macro_name(word)) && !is_users;
        if (!is_type_or_macro && !after.starts_with('(')) return;
        renamed += format("$0$1", {before.substr(done), yielded_name(word, clashes)});
        done = before.size() + word.size();
      });
  return renamed.append(library.substr(done));
}

}  // namespace upsweep::detail
