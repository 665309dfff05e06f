// Counts the lines, words and longest line of a file on an OpenCL device. The file is mapped into
// memory and streamed, so it may be larger than the device's memory, and than the host's.
//
//   text_stats [FILE]

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <iostream>
#include <span>
#include <string>

#include <upsweep/upsweep.hpp>

#include "input_file.hpp"

namespace us = upsweep;

/// All that must be known of a stretch of text to join it to its neighbours.
struct stretch {
  std::uint64_t newlines, words;
  std::uint64_t first_line, longest_line, last_line;  // the first and last may go on outside it
  std::uint32_t starts_in_word, ends_in_word;
};
UPSWEEP_ADAPT_STRUCT(stretch, stretch,
                     (newlines, words, first_line, longest_line, last_line, starts_in_word,
                      ends_in_word))

/// The text goes to the device in blocks, whose bytes become the bits of two masks.
struct block {
  us::char8_ parts[8];
};
UPSWEEP_ADAPT_STRUCT(block, block, (parts))

namespace {

// It is associative, which is all that a reduction needs.
UPSWEEP_FUNCTION(stretch, join, (stretch a, stretch b), {
  const ulong seam = a.last_line + b.first_line;
  a.first_line = a.newlines != 0 ? a.first_line : seam;
  a.last_line = b.newlines != 0 ? b.last_line : seam;
  a.longest_line = max(seam, max(a.longest_line, b.longest_line));
  a.newlines += b.newlines;
  a.words += b.words - (a.ends_in_word & b.starts_in_word);
  a.ends_in_word = b.ends_in_word;
  return a;
});

/// `before`, extended by the first `length` bytes of each block.
stretch extended(const stretch& before, std::span<const block> blocks, std::uint32_t length) {
  UPSWEEP_CLOSURE(stretch, of_block, (block b), (length), {
    ulong2 masks = 0;
    for (int i = 0; i < 8; ++i) {
      const char8 c = b.parts[i];
      const char8 space = c == (char8)' ' || (c >= (char8)'\t' && c <= (char8)'\r');
      const ulong2 verdicts = (ulong2)(as_ulong(c == (char8)'\n'), as_ulong(~space));
      // The product gathers one bit of each byte.
      masks |= (verdicts & 0x8040201008040201UL) * 0x0101010101010101UL >> 56 << 8 * i;
    }
    ulong ends = masks.x, in_word = masks.y & ULONG_MAX >> (64 - length);
    stretch s = {popcount(ends), popcount(in_word & ~(in_word << 1)), 0, 0, 0};
    s.starts_in_word = in_word & 1;
    s.ends_in_word = in_word >> (length - 1);
    for (uint end = length;; ends ^= 1UL << end) {
      const uint start = 64 - clz(ends);
      s.first_line = end - start;
      s.longest_line = max(s.longest_line, s.first_line);
      if (end == length) s.last_line = s.first_line;
      if (start == 0) return s;
      end = start - 1;
    }
  });
  return us::transform_reduce(blocks, before, join, of_block);
}

stretch extended(const stretch& before, std::span<const char> text) {
  const std::span whole(reinterpret_cast<const block*>(text.data()), text.size() / sizeof(block));
  const stretch most = extended(before, whole, sizeof(block));
  const std::span rest = text.subspan(whole.size_bytes());
  if (rest.empty()) return most;
  block last{};
  std::memcpy(static_cast<void*>(&last), rest.data(), rest.size());
  return extended(most, {&last, 1}, rest.size());
}

/// Keeps the kernel's build out of the timing, and its way to the disk cache, which `release`
/// awaits.
void warm_up(std::span<const char> text) {
  text = text.first(std::min<std::size_t>(text.size(), 8 << 20));
  extended({}, text);
  us::release(us::system::default_context());
  extended({}, text);
}

void report_on(const std::string& path) {
  input_file file(path);
  stretch all{};
  std::uint64_t bytes = 0;
  std::chrono::duration<double> elapsed{};
  for (std::span<const char> text; !(text = file.next()).empty(); bytes += text.size()) {
    if (bytes == 0) warm_up(text);
    const auto start = std::chrono::steady_clock::now();
    all = extended(all, text);
    elapsed += std::chrono::steady_clock::now() - start;
  }

  const double megabytes = static_cast<double>(bytes) / 1e6;
  std::cout << "file: " << path << " (" << bytes << " bytes)\n"
            << "lines: " << all.newlines << '\n'
            << "words: " << all.words << '\n'
            << "longest line: " << all.longest_line << '\n'
            << "device: " << us::system::default_device().name() << '\n'
            << "throughput: " << std::lround(bytes != 0 ? megabytes / elapsed.count() : 0)
            << " MB/s (warm; includes paging the file in, and the upload to the device)\n";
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
