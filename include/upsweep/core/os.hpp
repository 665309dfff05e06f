// Everything that depends on the operating system.
#pragma once

#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <string>
#include <system_error>
#include <thread>
#include <upsweep/core/compiler.hpp>

#ifndef _WIN32
#include <dlfcn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#else
#include <direct.h>
#include <io.h>
#include <process.h>

#include <filesystem>

// As in <windows.h>, which would bring thousands of macros.
struct HINSTANCE__;
extern "C" __declspec(dllimport) int __stdcall GetModuleHandleExW(unsigned long, const wchar_t*,
                                                                  HINSTANCE__**);
extern "C" __declspec(dllimport) std::intptr_t(__stdcall* __stdcall GetProcAddress(HINSTANCE__*,
                                                                                   const char*))();
#endif

#ifdef __linux__
#include <sys/syscall.h>
#elif defined(__APPLE__)
#include <pthread.h>
#endif

namespace upsweep::detail::os {

#ifdef _WIN32
inline constexpr const char* home_variable = "USERPROFILE";
#else
inline constexpr const char* home_variable = "HOME";
#endif

// The library holds paths as strings, which on Windows are UTF-8. There `std::filesystem` would use
// the code page, which lacks most characters, or with MinGW a different encoding each way.
#ifdef _WIN32
inline std::filesystem::path path_of(const std::string& text) {
  return std::u8string(text.begin(), text.end());
}
inline std::string text_of(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}
#else
inline std::string path_of(std::string text) { return text; }
inline std::string text_of(std::string path) { return path; }
#endif

/// The variable's value, or nothing.
UPSWEEP_COLD inline std::string environment(const char* name) {
#ifdef _WIN32
  UPSWEEP_BEGIN_DEPRECATED_CALLS
  const wchar_t* value = _wgetenv(path_of(name).c_str());
  UPSWEEP_END_DEPRECATED_CALLS
#else
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): never written here
#endif
  return value != nullptr ? text_of(value) : std::string();
}

/// Where the user's programs keep their caches, or nothing if the user has no home. `folder_in`
/// reads a variable.
UPSWEEP_COLD inline std::string user_cache_folder(std::string (*folder_in)(const char*)) {
#ifdef _WIN32
  return folder_in("LOCALAPPDATA");
#else
  if (std::string xdg = folder_in("XDG_CACHE_HOME"); xdg.starts_with('/')) return xdg;
  const std::string home = folder_in(home_variable);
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

/// Makes a folder that is private from its first moment, if its parent exists.
inline void make_private_folder(const std::string& folder) {
#ifdef _WIN32
  _wmkdir(path_of(folder).c_str());
#else
  mkdir(folder.c_str(), S_IRWXU);
#endif
}

/// Waits until the file's bytes are on the disk. If they cannot be, `errno` says why.
/// It avoids <fcntl.h>, which takes names such as `open` and `file_handle` from the program.
inline bool sync_file(const std::string& file) {
#ifdef _WIN32
  UPSWEEP_BEGIN_DEPRECATED_CALLS
  std::FILE* const opened = _wfopen(path_of(file).c_str(), L"r+b");
  UPSWEEP_END_DEPRECATED_CALLS
  const bool is_safe = opened != nullptr && _commit(_fileno(opened)) == 0;
#else
  std::FILE* const opened = std::fopen(file.c_str(), "r+e");
  // EINVAL: it has no disk.
  const bool is_safe = opened != nullptr && (fsync(fileno(opened)) == 0 || errno == EINVAL);
#endif
  if (opened != nullptr) std::fclose(opened);
  return is_safe;
}

/// The size past which a write would end the process with a signal, as after `ulimit -f`.
inline std::uintmax_t largest_file() {
#ifndef _WIN32
  if (rlimit limit{}; getrlimit(RLIMIT_FSIZE, &limit) == 0) return limit.rlim_cur;
#endif
  return UINTMAX_MAX;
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

#ifdef _WIN32
inline constexpr unsigned long pin_module = 1, borrow_module = 2, module_by_address = 4;

/// The executable or DLL that `name` stands for. Null stands for the executable.
inline HINSTANCE__* find_module(unsigned long how, const void* name) {
  HINSTANCE__* found = nullptr;
  GetModuleHandleExW(how, static_cast<const wchar_t*>(name), &found);
  return found;
}
#endif

/// Keeps the shared library that holds `address`, if any does, loaded until the process ends.
inline bool keep_loaded(const void* address) {
#ifdef _WIN32
  return find_module(pin_module | module_by_address, address) != nullptr;
#else
  Dl_info library{};
  if (dladdr(address, &library) == 0) return false;
  if (dlopen(library.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE) != nullptr) return true;
  dlerror();  // it is the executable, and the program is to find no error pending
  return false;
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

/// Whether the process is ending and has only this thread left, so that a wait would never end.
/// Windows runs a DLL's exit hooks that late.
inline bool other_threads_are_gone() {
#ifdef _WIN32
  const auto found =
      GetProcAddress(find_module(borrow_module, L"ntdll.dll"), "RtlDllShutdownInProgress");
  using question = unsigned char(__stdcall*)();
  return found != nullptr && reinterpret_cast<question>(reinterpret_cast<void (*)()>(found))() != 0;
#else
  return false;
#endif
}

/// Runs `Action` when the calling thread ends. On the main thread that is before any static object
/// is destroyed, which is the last moment at which drivers are whole: `atexit` comes too late for
/// the statics that their compilers create along the way.
template <void (*Action)()>
bool run_at_thread_exit() {
  struct guard {
    ~guard() {
      if (!other_threads_are_gone()) Action();
    }
  };
  thread_local const guard instance;
  return true;
}

/// The same, on the main thread only. A library may be loaded by a thread that ends long before
/// the process does.
template <void (*Action)()>
bool run_at_main_thread_exit() {
#ifdef __linux__
  if (syscall(SYS_gettid) != getpid()) return false;
#elif defined(__APPLE__)
  if (pthread_main_np() == 0) return false;
#elif defined(_WIN32)
  // Only the executable is known to start on that thread, and a DLL's hook would run too late.
  static const char here = 0;
  if (find_module(borrow_module | module_by_address, &here) != find_module(borrow_module, nullptr))
    return false;
#endif
  return run_at_thread_exit<Action>();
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
