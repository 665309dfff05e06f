#include "data.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <new>
#include <numeric>
#include <thread>
#include <vector>

#include "elements.hpp"

namespace bench {
namespace {

constexpr std::size_t huge_page = 2 << 20;

// On one thread, preparing and checking gigabytes would take longer than the benchmarks.
template <class Work>
void in_parallel(std::size_t size, Work work) {
  const std::size_t cores = std::max(std::thread::hardware_concurrency(), 1U);
  const std::size_t share = std::max(size / cores + 1, huge_page);
  std::vector<std::jthread> threads;
  for (std::size_t begin = 0; begin < size; begin += share) {
    threads.emplace_back(work, begin, std::min(share, size - begin));
  }
}

template <class T, class Element>
void tabulate(void* memory, std::size_t bytes, Element element) {
  in_parallel(bytes / sizeof(T), [=](std::size_t begin, std::size_t count) {
    for (auto i = begin; i < begin + count; ++i) {
      static_cast<T*>(memory)[i] = static_cast<T>(element(i));
    }
  });
}

u32 random_at(u64 index, array which) {
  u64 x = index + (static_cast<u64>(which) << 40);
  for (int round = 0; round < 3; ++round) x = (x ^ (x >> 29)) * 0x9e3779b97f4a7c15;
  return static_cast<u32>(x >> 32);
}

}  // namespace

std::size_t host_data::bytes(array which) const {
  switch (which) {
    case array::doubles:
      return untuned_bytes_;
    case array::flags:
    case array::all_flags:
    case array::no_flags:
      return largest_;
    default:
      return largest_ * sizeof(u32);
  }
}

void host_data::generate(array which) {
  const std::size_t size = bytes(which);
  void* memory = std::aligned_alloc(huge_page, size);
  if (!memory) throw std::bad_alloc();
  arrays_[which].reset(memory);
#ifdef MADV_HUGEPAGE
  madvise(memory, size, MADV_HUGEPAGE);
#endif

  const auto small = [=](u64 i) { return static_cast<int>(random_at(i, which) % 9) - 4; };
  switch (which) {
    case array::bits:
      // Odd, or a product of affine maps would soon forget its early factors.
      return tabulate<u32>(memory, size, [=](u64 i) { return random_at(i, which) | 1; });
    case array::floats:
    case array::more_floats:
      return tabulate<float>(memory, size, small);
    case array::doubles:
      return tabulate<double>(memory, size, small);
    case array::flags:
      return tabulate<u8>(memory, size, [=](u64 i) { return random_at(i, which) % 64 == 0; });
    case array::keys: {
      const u8* flags = get<u8>(array::flags);
      std::inclusive_scan(flags, flags + largest_, static_cast<u32*>(memory), std::plus<>{}, 0U);
      return;
    }
    case array::all_flags:
    case array::no_flags:
      return tabulate<u8>(memory, size, [=](u64) { return which == array::all_flags; });
    default:
      return clear(which, size);
  }
}

void host_data::clear(array which, std::size_t bytes) {
  u8* memory = get<u8>(which);
  in_parallel(bytes, [=](auto begin, auto count) { std::memset(memory + begin, blank, count); });
}

bool host_data::output_is_expected(std::size_t bytes) {
  const u8* output = get<u8>(array::output);
  const u8* expected = get<u8>(array::expected);
  std::atomic<bool> equal = true;
  in_parallel(bytes, [&](auto begin, auto count) {
    if (std::memcmp(output + begin, expected + begin, count) != 0) equal = false;
  });
  return equal;
}

}  // namespace bench
