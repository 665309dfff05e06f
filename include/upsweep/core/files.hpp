// The folder where the library keeps what outlasts a process, and whole files in it.
#pragma once

#include <atomic>
#include <chrono>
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
  return os::text_of(
      std::filesystem::absolute(os::path_of(format("$0/$1", {root, name})), ignored));
}

/// Nothing if it is no regular file, cannot be read, or has more than `most_bytes`.
UPSWEEP_COLD inline std::string read_file(const std::filesystem::path& file,
                                          std::uintmax_t most_bytes) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(file, ignored)) return {};
  // The size is that of the open file, since another process may replace it at any time.
  std::ifstream in(file, std::ios::binary | std::ios::ate);
  const std::streamsize size = in.tellg();
  if (size < 0 || static_cast<std::uintmax_t>(size) > most_bytes) return {};
  std::string bytes(static_cast<std::size_t>(size), '\0');
  return in.seekg(0).read(bytes.data(), size) ? bytes : std::string();
}

/// If it fails, `errno` may say why.
UPSWEEP_COLD inline bool write_file(const std::filesystem::path& file, std::string_view bytes) {
  errno = bytes.size() > os::largest_file() ? EFBIG : 0;
  if (errno != 0) return false;
  std::ofstream out(file, std::ios::binary);
  out.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  out.close();
  return !out.fail();
}

inline constexpr std::string_view draft_suffix = ".upsweep-draft";

/// Those of killed processes. Writing one takes far less than a minute.
UPSWEEP_COLD inline void remove_old_drafts(const std::filesystem::path& folder) {
  namespace fs = std::filesystem;
  const auto now = fs::file_time_type::clock::now();
  std::error_code failed;
  for (fs::directory_iterator it(folder, failed), end; it != end; it.increment(failed)) {
    if (it->path().extension() != draft_suffix) continue;
    const fs::file_time_type written = it->last_write_time(failed);
    if (!failed && std::chrono::abs(now - written) > std::chrono::minutes(1))
      fs::remove(it->path(), failed);
  }
}

struct draft_count : std::atomic<unsigned> {};

/// Readers see the old file or the whole new one, whenever the process or the machine stops.
UPSWEEP_COLD inline std::error_code replace_file(const std::string& file, std::string_view bytes) {
  remove_old_drafts(std::filesystem::path(os::path_of(file)).parent_path());
  // Processes in different containers or machines may have one id.
  const auto now = std::chrono::system_clock::now().time_since_epoch().count();
  const std::string draft = format(
      "$0.$1-$2-$3$4", {file, os::process_id(), immortal<draft_count>()++, now, draft_suffix});
  std::error_code failed;
  if (write_file(os::path_of(draft), bytes) && os::sync_file(draft)) {
    std::filesystem::rename(os::path_of(draft), os::path_of(file), failed);
  } else {
    failed.assign(errno != 0 ? errno : EIO, std::generic_category());
  }
  std::error_code ignored;
  if (failed) std::filesystem::remove(os::path_of(draft), ignored);
  return failed;
}

}  // namespace upsweep::detail
