// Reads settings from the environment.
#pragma once

#include <cstdlib>
#include <string>
#include <upsweep/core/text.hpp>

namespace upsweep::detail {

/// The variable's value, or nothing if it is unset. Service files, `.env` files and the Windows
/// shell leave quotes and blanks around a value, so these are dropped.
UPSWEEP_COLD inline std::string setting(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): never written here
  return value != nullptr ? std::string(trim(value, " \t\r\n\"'")) : std::string();
}

/// A setting that names a folder. A leading `~` that no shell expanded means the home folder.
UPSWEEP_COLD inline std::string folder_setting(const char* name) {
  std::string path = setting(name);
  if (path == "~" || path.starts_with("~/")) path.replace(0, 1, setting("HOME"));
  return path;
}

}  // namespace upsweep::detail
