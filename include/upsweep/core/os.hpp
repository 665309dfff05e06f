// Everything that depends on the operating system.
#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <string>
#include <system_error>
#include <thread>
#include <upsweep/core/settings.hpp>

#ifndef _WIN32
#include <dlfcn.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#else
#include <process.h>
#endif

namespace upsweep::detail::os {

/// Where the user's programs keep their caches, or nothing if the user has no home.
UPSWEEP_COLD inline std::string user_cache_folder() {
#ifdef _WIN32
  return setting("LOCALAPPDATA");
#else
  if (std::string xdg = folder_setting("XDG_CACHE_HOME"); xdg.starts_with('/')) return xdg;
  const std::string home = setting("HOME");
#ifdef __APPLE__
  return home.empty() ? home : home + "/Library/Caches";
#else
  return home.empty() ? home : home + "/.cache";
#endif
#endif
}

/// Whether nobody but this user can put files into the folder.
inline bool is_private([[maybe_unused]] const std::string& folder) {
#ifdef _WIN32
  return true;  // inherited from the user's profile
#else
  struct stat status {};
  return stat(folder.c_str(), &status) == 0 && status.st_uid == geteuid() &&
         (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
#endif
}

inline bool is_writable([[maybe_unused]] const std::string& folder) {
#ifdef _WIN32
  return true;
#else
  return ::access(folder.c_str(), W_OK) == 0;
#endif
}

inline int process_id() {
#ifdef _WIN32
  return _getpid();
#else
  return getpid();
#endif
}

/// A function of the CUDA library that NVIDIA's OpenCL driver has loaded, or null.
inline void* find_cuda_function([[maybe_unused]] const char* name) {
#ifdef _WIN32
  return nullptr;
#else
  static void* const library = dlopen("libcuda.so.1", RTLD_NOW | RTLD_NOLOAD);
  return library != nullptr ? dlsym(library, name) : nullptr;
#endif
}

inline constexpr std::size_t huge_page_bytes = std::size_t{2} << 20;

/// Asks that the whole huge pages in a block that has not been touched yet be made so.
inline void prefer_huge_pages([[maybe_unused]] void* block, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  if (std::align(huge_page_bytes, huge_page_bytes, block, bytes) != nullptr) {
    madvise(block, bytes / huge_page_bytes * huge_page_bytes, MADV_HUGEPAGE);
  }
#endif
}

/// Memory on huge pages, to be freed with `std::free`; null where the system has none to give.
inline void* allocate_huge_pages([[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  void* memory = nullptr;
  if (posix_memalign(&memory, huge_page_bytes, bytes) != 0) return nullptr;
  prefer_huge_pages(memory, bytes);
  return memory;
#else
  return nullptr;
#endif
}

/// Runs `Action` when the calling thread ends. On the main thread that is before any static object
/// is destroyed, which is the last moment at which drivers are whole: `atexit` comes too late for
/// the statics that their compilers create along the way.
template <void (*Action)()>
bool run_at_thread_exit() {
  struct guard {
    ~guard() { Action(); }
  };
  thread_local const guard instance;
  return true;
}

/// Runs `action` and waits. At exit, a driver's thread-local objects are gone from the calling
/// thread, and Oclgrind corrupts the heap if it is called there.
template <class Action>
void run_on_new_thread(const Action& action) {
#ifndef _WIN32  // where no thread can start while another is ending
  try {
    return std::thread(action).join();
  } catch (const std::system_error&) {
    // The process has no thread to spare.
  }
#endif
  action();
}

}  // namespace upsweep::detail::os
