// A file's bytes in memory, for the examples.
#pragma once

#include <boost/interprocess/file_mapping.hpp>
#include <boost/interprocess/mapped_region.hpp>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <span>
#include <system_error>
#include <vector>

/// A long regular file is mapped. Others, such as pipes and those of `/proc`, can only be read.
class input_file {
 public:
  explicit input_file(const std::string& path) : path_(path), stream_(path, std::ios::binary) {
    if (!stream_) throw std::system_error(errno, std::generic_category(), "cannot open " + path);
  }

  /// The next piece, which lasts until the next call. It is empty at the end.
  std::span<const char> next() {
    namespace mapping = boost::interprocess;
    if (mapped_.get_size() != 0) return {};
    if (std::filesystem::is_regular_file(path_) && std::filesystem::file_size(path_) > piece_size) {
      mapped_ = mapping::mapped_region(mapping::file_mapping(path_.c_str(), mapping::read_only),
                                       mapping::read_only);
      return {static_cast<const char*>(mapped_.get_address()), mapped_.get_size()};
    }
    piece_.resize(piece_size);
    if (stream_.read(piece_.data(), piece_size).bad()) {
      throw std::system_error(errno, std::generic_category(), "cannot read " + path_);
    }
    return {piece_.data(), static_cast<std::size_t>(stream_.gcount())};
  }

 private:
  static constexpr std::size_t piece_size = 16 << 20;

  std::string path_;
  std::ifstream stream_;
  std::vector<char> piece_;
  boost::interprocess::mapped_region mapped_;
};
