// Reads settings from the environment.
#pragma once

#include <string>
#include <upsweep/core/error.hpp>
#include <upsweep/core/os.hpp>
#include <upsweep/core/text.hpp>

namespace upsweep::detail {

/// The variable's value, or nothing if it is unset. Service files, `.env` files and the Windows
/// shell leave quotes and blanks around a value, so these are dropped.
UPSWEEP_COLD inline std::string setting(const char* name) {
  return std::string(trim(os::environment(name), " \t\r\n\"'"));
}

/// A setting that names a folder. A leading `~` that no shell expanded means the home folder.
UPSWEEP_COLD inline std::string folder_setting(const char* name) {
  std::string path = setting(name);
  if (path == "~" || path.starts_with("~/")) path.replace(0, 1, setting(os::home_variable));
  return path;
}

/// The position of `value` among `choices`, in any letter case and with `_` or a blank for `-`.
UPSWEEP_COLD inline std::size_t choice_of(std::string_view name, std::string_view value,
                                          std::span<const std::string_view> choices) {
  std::string plain = lower_case(value);
  for (char& c : plain) {
    if (c == '_' || c == ' ') c = '-';
  }
  std::string offered;
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (plain == choices[i]) return i;
    append_item(offered, choices[i]);
  }
  fail<invalid_argument>("$0 is \"$1\". Leave it unset, or set it to one of: $2.",
                         {name, value, offered});
}

/// The same for a variable's value; `otherwise` if it is unset.
UPSWEEP_COLD inline std::size_t chosen_setting(const char* name,
                                               std::span<const std::string_view> choices,
                                               std::size_t otherwise) {
  const std::string value = setting(name);
  return value.empty() ? otherwise : choice_of(name, value, choices);
}

}  // namespace upsweep::detail
