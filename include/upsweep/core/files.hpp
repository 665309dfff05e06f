// The folder where the library keeps what outlasts a process, and whole files in it.
#pragma once

#include <atomic>
#include <filesystem>
#include <fstream>
#include <string>
#include <upsweep/core/process_wide.hpp>
#include <upsweep/core/settings.hpp>

namespace upsweep::detail {

/// The absolute path of `name` in the cache folder, or nothing if the library is to keep nothing.
UPSWEEP_COLD inline std::string in_cache_folder(std::string_view name) {
  std::string root = folder_setting("UPSWEEP_CACHE_DIR");
  if (lower_case(root) == "off") return {};
  if (root.empty()) {
    root = os::user_cache_folder(folder_setting);
    if (root.empty()) return {};
    root += "/upsweep";
  }
  std::error_code ignored;
  return std::filesystem::absolute(format("$0/$1", {root, name}), ignored).string();
}

/// Nothing if it is no regular file, cannot be read, or has more than `most_bytes`.
UPSWEEP_COLD inline std::string read_file(const std::filesystem::path& file,
                                          std::uintmax_t most_bytes) {
  std::error_code failed;
  const std::uintmax_t size = std::filesystem::file_size(file, failed);
  if (failed || size > most_bytes) return {};
  std::string bytes(size, '\0');
  std::ifstream in(file, std::ios::binary);
  return in.read(bytes.data(), static_cast<std::streamsize>(size)) ? bytes : std::string();
}

UPSWEEP_COLD inline bool write_file(const std::filesystem::path& file, std::string_view bytes) {
  std::ofstream out(file, std::ios::binary);
  out.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  out.close();
  return !out.fail();
}

struct draft_count : std::atomic<unsigned> {};

/// Readers see the old file or the whole new one, whenever the process ends.
UPSWEEP_COLD inline std::error_code replace_file(const std::string& file, std::string_view bytes) {
  const std::string draft = format("$0.$1-$2", {file, os::process_id(), immortal<draft_count>()++});
  std::error_code failed;
  if (write_file(draft, bytes)) {
    std::filesystem::rename(draft, file, failed);
  } else {
    failed.assign(errno != 0 ? errno : EIO, std::generic_category());
  }
  std::error_code ignored;
  std::filesystem::remove(draft, ignored);
  return failed;
}

}  // namespace upsweep::detail
