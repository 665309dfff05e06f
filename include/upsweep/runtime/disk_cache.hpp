// Keeps program binaries on disk, one file each. No failure here is an error: the caller builds.
#pragma once

#include <algorithm>
#include <boost/crc.hpp>
#include <filesystem>
#include <string>
#include <upsweep/core/files.hpp>

namespace upsweep::detail {

/// CRC-64/XZ, in decimal.
UPSWEEP_COLD inline std::string checksum(std::string_view bytes) {
  boost::crc_optimal<64, 0x42F0E1EBA9EA3693, ~0ULL, ~0ULL, true, true> crc;
  crc.process_bytes(bytes.data(), bytes.size());
  return std::to_string(crc.checksum());
}

/// An entry is a line with the format, the binary's length and its checksum; the key; the binary.
class disk_cache {
 public:
  static constexpr std::uintmax_t default_capacity = std::uintmax_t{256} << 20;

  /// An empty `folder` keeps nothing.
  explicit disk_cache(std::string folder, std::uintmax_t capacity = default_capacity)
      : folder_(std::move(folder)), capacity_(capacity) {}

  static disk_cache from_settings() { return disk_cache(in_cache_folder("binaries")); }

  /// Nothing if the entry is missing or damaged.
  UPSWEEP_COLD std::string load(const std::string& key) const {
    // Binaries are native code, so they are taken only from a folder that nobody else can write.
    if (!os::is_private(folder_)) return {};
    const std::filesystem::path file = os::path_of(file_for(key));
    const std::string entry = read_file(file, capacity_);
    std::string_view rest = entry;
    const std::string_view header = take_until(rest, '\n');
    if (!rest.starts_with(key) || header != header_for(rest.substr(key.size()))) return {};

    std::error_code ignored;
    std::filesystem::last_write_time(file, std::filesystem::file_time_type::clock::now(), ignored);
    return std::string(rest.substr(key.size()));
  }

  /// Makes the folder if need be, and tells whether entries may go there.
  UPSWEEP_COLD bool prepare() const {
    if (folder_.empty()) return false;
    std::error_code ignored;
    std::filesystem::create_directories(std::filesystem::path(os::path_of(folder_)).parent_path(),
                                        ignored);
    os::make_private_folder(folder_);
    return os::is_private(folder_) && os::is_writable(folder_);
  }

  UPSWEEP_COLD void store(const std::string& key, std::string_view binary) const {
    // An entry that cannot be written is built again next time.
    static_cast<void>(
        replace_file(file_for(key), format("$0\n$1$2", {header_for(binary), key, binary})));
    trim();
  }

 private:
  static constexpr std::string_view suffix = ".upsweep";

  static std::string header_for(std::string_view binary) {
    return format("upsweep binary 1 $0 $1", {binary.size(), checksum(binary)});
  }

  std::string file_for(const std::string& key) const {
    return format("$0/$1$2", {folder_, checksum(key), suffix});
  }

  /// Removes the least recently used entries and drafts until the rest fit. Other processes may be
  /// doing the same.
  UPSWEEP_COLD void trim() const {
    namespace fs = std::filesystem;
    std::error_code failed;
    for (bool is_gone = true; is_gone;) {
      std::uintmax_t total = 0;
      fs::path oldest;
      fs::file_time_type oldest_use = fs::file_time_type::max();
      for (fs::directory_iterator it(os::path_of(folder_), failed), end; it != end;
           it.increment(failed)) {
        const fs::file_time_type used = it->last_write_time(failed);
        const std::uintmax_t size = failed ? 0 : it->file_size(failed);
        if (failed || !contains(os::text_of(it->path().filename()), suffix)) continue;
        total += size;
        if (used <= oldest_use) {
          oldest_use = used;
          oldest = it->path();
        }
      }
      is_gone = total > capacity_ && (fs::remove(oldest, failed) || !failed);
    }
  }

  std::string folder_;
  std::uintmax_t capacity_;
};

}  // namespace upsweep::detail
