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

/// Whether `word` is in a list that has each of its words between two blanks.
inline bool is_listed(std::string_view list, std::string_view word) {
  return contains(list, format(" $0 ", {word}));
}

/// The words of the user's code that the library's code defines.
class name_clashes {
 public:
  UPSWEEP_COLD name_clashes(std::string_view library, std::string_view users) {
    std::string used = " ";
    for_each_word(users, [&](auto, std::string_view word, auto) { used += format("$0 ", {word}); });

    for_each_word(
        library, [&](std::string_view before, std::string_view word, std::string_view after) {
          const bool is_macro = before.ends_with("#define ") && word[0] >= 'A' && word[0] <= 'Z';
          if (!is_macro && !after.starts_with('(') && !after.starts_with(';')) return;
          const std::string_view line = before.substr(before.rfind('\n') + 1);
          const bool is_function = after.starts_with('(') && !contains(line, "(") &&
                                   (line.starts_with("INLINE ") || line == "void ");
          const bool is_type =
              after.starts_with(';') && !line.ends_with('.') &&
              (word.ends_with("_t") || (line.starts_with("typedef ") && !contains(line, "{")));
          if (is_type) {
            // Macros make a vector's name from its element's, so the two give way together.
            const std::string lanes = format("$016", {word});
            if (is_listed(used, word) || is_listed(used, lanes))
              others_ += format("$0 $1 ", {word, lanes});
          } else if ((is_function || is_macro) && is_listed(used, word)) {
            (is_macro ? others_ : functions_) += format("$0 ", {word});
          }
        });
  }

  /// The name that the library's function `name` goes by.
  std::string function_name(std::string_view name) const {
    return format(is_listed(functions_, name) ? "upsweep_$0" : "$0", {name});
  }

  /// `library`, with its own uses of these words renamed. It refers to what is the user's as
  /// `struct name`, `.name` or `name (…)`, and those stay.
  UPSWEEP_COLD std::string yielded_in(std::string_view library) const {
    if (trim(functions_).empty() && trim(others_).empty()) return std::string(library);
    std::string renamed;
    std::size_t done = 0;
    for_each_word(
        library, [&](std::string_view before, std::string_view word, std::string_view after) {
          const bool is_users = before.ends_with("struct ") || before.ends_with('.') ||
                                (after.starts_with(" (") && !before.ends_with("#define "));
          const bool yields = (after.starts_with('(') && is_listed(functions_, word)) ||
                              (!is_users && is_listed(others_, word));
          if (!yields) return;
          renamed += format("$0upsweep_", {before.substr(done)});
          done = before.size();
        });
    return renamed.append(library.substr(done));
  }

 private:
  std::string functions_ = " ";
  std::string others_ = " ";  ///< Types and macros.
};

}  // namespace upsweep::detail
