// Finds the most frequent runs of N bytes in a file, on an OpenCL device.
//
//   ngrams N K FILE
//
// Prints the K most frequent with their counts. Those with equal counts are in byte order.

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <cstdint>
#include <fstream>
#include <iostream>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include <upsweep/upsweep.hpp>

namespace us = upsweep;

namespace {

// An n-gram's bytes, with the first one highest, so that n-grams sort in byte order.
using gram = std::uint64_t;

struct ranking {
  std::vector<std::uint64_t> counts;
  std::vector<gram> grams;
};

ranking most_frequent(const std::vector<std::uint8_t>& file, std::uint32_t n, std::size_t k) {
  if (file.size() < n) return {};

  const us::vector<std::uint8_t> bytes(file);
  UPSWEEP_CLOSURE(gram, gram_at, (std::uint64_t start), (bytes, n), {
    ulong packed = 0;
    for (uint i = 0; i < n; ++i) packed = packed << 8 | bytes[start + i];
    return packed;
  });
  us::vector<gram> grams(bytes.size() - n + 1);
  const auto starts = us::make_counting_iterator(std::uint64_t{0});
  us::transform(starts, starts + std::ssize(grams), grams.begin(), gram_at);

  // Sorting brings equal n-grams together, and a sum of ones then counts each.
  us::sort(grams);
  us::vector<std::uint64_t> counts(grams.size());
  const auto ones = us::make_constant_iterator(std::uint64_t{1});
  const auto ends = us::reduce_by_key(grams, ones, grams.begin(), counts.begin());

  k = std::min<std::size_t>(k, ends.first - grams.begin());
  us::vector<std::uint64_t> top_counts(k);
  us::vector<gram> top_grams(k);
  us::top_k_by_key(counts.begin(), ends.second, grams.begin(), k, top_counts.begin(),
                   top_grams.begin());
  return {us::to_host(top_counts), us::to_host(top_grams)};
}

std::vector<std::uint8_t> read_file(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::system_error(errno, std::generic_category(), "cannot open " + path);
  // A pipe has no size to ask for.
  std::vector<std::uint8_t> bytes;
  for (std::array<char, 1 << 16> piece; file.read(piece.data(), piece.size()).gcount() > 0;) {
    bytes.insert(bytes.end(), piece.data(), piece.data() + file.gcount());
  }
  if (file.bad()) throw std::system_error(errno, std::generic_category(), "cannot read " + path);
  return bytes;
}

std::string escaped(std::uint8_t byte) {
  constexpr std::string_view digits = "0123456789abcdef";
  const char c = static_cast<char>(byte);
  if (c == '\n') return "\\n";
  if (c == '"' || c == '\\') return {'\\', c};
  if (c >= ' ' && c <= '~') return {c};
  return {'\\', 'x', digits[byte / 16], digits[byte % 16]};
}

void print(const ranking& top, std::uint32_t n) {
  for (std::size_t rank = 0; rank < top.grams.size(); ++rank) {
    std::cout << top.counts[rank] << "\t\"";
    for (std::uint32_t i = n; i-- > 0;) std::cout << escaped(top.grams[rank] >> 8 * i & 0xff);
    std::cout << "\"\n";
  }
  if (!std::cout.flush()) throw std::system_error(errno, std::generic_category(), "cannot write");
}

/// Gives 0 unless `text` is a number.
std::size_t to_number(std::string_view text) {
  std::size_t number = 0;
  const char* const end = text.data() + text.size();
  return std::from_chars(text.data(), end, number).ptr == end ? number : 0;
}

}  // namespace

int main(int argc, char** argv) {
  const std::size_t n = argc == 4 ? to_number(argv[1]) : 0;
  const std::size_t k = argc == 4 ? to_number(argv[2]) : 0;
  if (n < 1 || n > sizeof(gram) || k < 1) {
    std::cerr << "usage: ngrams N K FILE    the K most frequent runs of N bytes; N is from 1 to 8, "
                 "and K is 1 or more\n";
    return 2;
  }
  try {
    print(most_frequent(read_file(argv[3]), n, k), n);
  } catch (const std::exception& error) {
    std::cerr << "ngrams: " << error.what() << '\n';
    return 1;
  }
}
