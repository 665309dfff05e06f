// Counts the lines, words and longest line of a file on an OpenCL device.
//
//   text_stats [FILE]

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <fstream>
#include <functional>
#include <iostream>
#include <span>
#include <string>
#include <system_error>
#include <vector>

#include <upsweep/upsweep.hpp>

namespace us = upsweep;
using namespace us::placeholders;

namespace {

// The file goes through the device a piece at a time, so its size is not limited by memory.
constexpr std::size_t piece_size = 16 << 20;

struct text_stats {
  std::uint64_t bytes = 0;
  std::uint64_t lines = 0;
  std::uint64_t words = 0;
  std::uint64_t longest_line = 0;
  // What the next piece needs to continue a line or a word.
  std::uint64_t open_line = 0;
  char last_byte = '\n';
};

// Generic lambdas run on the device as well as on the host.
constexpr auto is_space = [](auto c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
constexpr auto starts_word = [](auto before, auto c) { return is_space(before) && !is_space(c); };

class text_counter {
 public:
  /// Returns `stats` extended by the next piece of text, which must not be empty.
  text_stats add(text_stats stats, std::span<const char> piece) {
    text_.assign(piece.begin(), piece.end());
    columns_.resize(piece.size());
    const auto first = text_.begin();
    const auto last = text_.end();

    stats.lines += us::transform_reduce(text_, 0U, std::plus<>{}, _1 == '\n');
    stats.words += us::transform_reduce(first, last - 1, first + 1, 0U, std::plus<>{}, starts_word);
    stats.words += starts_word(stats.last_byte, piece.front());

    // A count of bytes that restarts at each newline gives every byte's column.
    us::segmented_inclusive_scan(us::make_transform_iterator(first, _1 != '\n'),
                                 us::make_transform_iterator(last, _1 != '\n'),
                                 us::make_transform_iterator(first, _1 == '\n'), columns_.begin());
    const std::uint64_t widest = us::reduce(columns_, 0U, us::max<std::uint32_t>{});
    const std::uint32_t last_column = columns_.back();

    // The piece's first line began in an earlier piece.
    const auto newline = std::ranges::find(piece, '\n');
    const std::uint64_t first_line = stats.open_line + (newline - piece.begin());
    stats.longest_line = std::max({stats.longest_line, first_line, widest});
    stats.open_line = newline == piece.end() ? first_line : last_column;
    stats.last_byte = piece.back();
    stats.bytes += piece.size();
    return stats;
  }

 private:
  us::vector<char> text_;
  us::vector<std::uint32_t> columns_;
};

void report_on(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::system_error(errno, std::generic_category(), "cannot open " + path);

  text_counter counter;
  text_stats stats;
  std::chrono::duration<double> elapsed{};
  std::vector<char> storage(piece_size);
  std::size_t warm_size = 0;
  while (file.read(storage.data(), piece_size).gcount() > 0) {
    const std::span piece(storage.data(), file.gcount());
    // A first call builds kernels, and some runtimes build again for another size: keep both out
    // of the timing.
    if (piece.size() != warm_size) counter.add(stats, piece);
    warm_size = piece.size();

    const auto start = std::chrono::steady_clock::now();
    stats = counter.add(stats, piece);
    elapsed += std::chrono::steady_clock::now() - start;
  }
  if (file.bad()) throw std::system_error(errno, std::generic_category(), "cannot read " + path);

  const double megabytes = static_cast<double>(stats.bytes) / 1e6;
  std::cout << "file: " << path << " (" << stats.bytes << " bytes)\n"
            << "lines: " << stats.lines << '\n'
            << "words: " << stats.words << '\n'
            << "longest line: " << stats.longest_line << '\n'
            << "device: " << us::system::default_device().name() << '\n'
            << "throughput: " << std::lround(stats.bytes ? megabytes / elapsed.count() : 0)
            << " MB/s (warm; includes the upload to the device, but not reading the file)\n";
}

}  // namespace

int main(int argc, char** argv) {
  if (argc > 2) {
    std::cerr << "usage: text_stats [FILE]\n";
    return 2;
  }
  try {
    report_on(argc == 2 ? argv[1] : DEFAULT_FILE);
  } catch (const std::exception& error) {
    std::cerr << "text_stats: " << error.what() << '\n';
    return 1;
  }
}
