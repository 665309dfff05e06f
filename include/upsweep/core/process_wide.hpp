// Objects of which a process has one, however many of its shared libraries hold a copy of this
// code.
#pragma once

#include <iostream>
#include <mutex>
#include <string>
#include <string_view>
#include <upsweep/core/os.hpp>
#include <upsweep/version.hpp>
#include <vector>

/// Ends with the full name of `T`. Within a namespace, g++ would shorten that and clang would not.
template <class T>
const char* upsweep_signature() {
  return UPSWEEP_SIGNATURE;
}

namespace upsweep::detail {

/// Linkers do not merge the statics of libraries with hidden symbols, of plug-ins or of DLLs. Those
/// still share the standard streams, so they meet in a user's word of one that is seldom used.
class process_objects {
 public:
  /// Each shared library first calls this while it is loaded, which the loader does for one at a
  /// time.
  UPSWEEP_HIDDEN static process_objects& instance() {
    static process_objects& table = find_or_publish();
    return table;
  }

  /// The object of the type that `signature` names. The first caller's `make` provides it.
  UPSWEEP_COLD void* get(std::string_view signature, void* (*make)()) {
    entry& found = entry_for(signature.substr(signature.find('=') + 1));
    const std::lock_guard lock(found.mutex);
    if (found.object == nullptr) found.object = make();
    return found.object;
  }

 private:
  struct entry {
    std::string_view type;
    entry* next;
    std::mutex mutex{};  ///< Its own, since making one object may need another.
    void* object = nullptr;
  };

  /// Other versions, and the standard library's debug modes, lay the objects out differently.
  static constexpr long layout =
      0x55500000 ^ (UPSWEEP_VERSION * 256 + sizeof(std::string) + sizeof(std::vector<int>));

  UPSWEEP_HIDDEN UPSWEEP_COLD static process_objects& find_or_publish() {
    const std::ios_base::Init streams;  // this may run before <iostream> has made them
    const int unused = std::ios_base::xalloc();
    int word = 0;
    while (word < unused && std::wclog.iword(word) != layout) ++word;
    if (word == unused) {
      std::wclog.iword(word) = layout;
      std::wclog.pword(word) = new process_objects;
    }
    return *static_cast<process_objects*>(std::wclog.pword(word));
  }

  entry& entry_for(std::string_view type) {
    const std::lock_guard lock(mutex_);
    for (entry* known = first_; known != nullptr; known = known->next) {
      if (known->type == type) return *known;
    }
    return *(first_ = new entry{type, first_});
  }

  std::mutex mutex_;
  entry* first_ = nullptr;
};

/// The objects point into every library that has used them, and kernels are known by addresses
/// there. So such a library stays loaded.
UPSWEEP_HIDDEN inline const bool library_has_joined =
    (process_objects::instance(), os::keep_loaded(&library_has_joined));

/// The process's one `T`, which must be a class of the library's own. It is never destroyed, so
/// that static containers may outlive `main`.
template <class T>
UPSWEEP_HIDDEN T& immortal() {
  static void* const object =
      process_objects::instance().get(upsweep_signature<T>(), []() -> void* { return new T(); });
  return *static_cast<T*>(object);
}

}  // namespace upsweep::detail
