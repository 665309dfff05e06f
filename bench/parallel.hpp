// On one thread, preparing and checking gigabytes would take longer than the benchmarks.
#pragma once

#include <sys/mman.h>

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <new>
#include <thread>
#include <vector>

namespace bench {

inline constexpr std::size_t huge_page = 2 << 20;

/// How many of `size` items `in_parallel` gives to each thread.
inline std::size_t thread_share(std::size_t size) {
  static const std::size_t cores = std::max(std::thread::hardware_concurrency(), 1U);
  return std::max(size / cores + 1, huge_page);
}

/// Calls `work(begin, count)` on consecutive shares of `size` items.
template <class Work>
void in_parallel(std::size_t size, Work work) {
  const std::size_t share = thread_share(size);
  std::vector<std::jthread> threads;
  for (std::size_t begin = share; begin < size; begin += share) {
    threads.emplace_back(work, begin, std::min(share, size - begin));
  }
  work(std::size_t{0}, std::min(share, size));
}

template <class Work>
void for_each_index(std::size_t size, Work work) {
  in_parallel(size, [=](std::size_t begin, std::size_t count) {
    for (std::size_t i = begin; i < begin + count; ++i) work(i);
  });
}

/// The least whole number of huge pages that is more than `bytes`.
constexpr std::size_t in_huge_pages(std::size_t bytes) {
  return (bytes / huge_page + 1) * huge_page;
}

/// For `std::free`. `bytes` is a multiple of `huge_page`.
inline void* allocate(std::size_t bytes) {
  void* memory = std::aligned_alloc(huge_page, bytes);
  if (!memory) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  madvise(memory, bytes, MADV_HUGEPAGE);
#endif
  return memory;
}

}  // namespace bench
