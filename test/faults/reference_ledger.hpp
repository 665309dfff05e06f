// Counts the references to OpenCL's objects, and the mappings, that the library holds.
#pragma once

#include <map>
#include <string>
#include <vector>

class reference_ledger {
 public:
  void take(const void* object, const std::string& origin) {
    entry& held = entries_[object];
    if (held.count++ == 0) held.origin = origin;
  }

  /// Returns whether that was the last one.
  bool give_back(const void* object, const std::string& origin) {
    const auto held = entries_.find(object);
    if (held == entries_.end()) {
      excesses_.push_back("one too many: " + origin);
      return false;
    }
    if (--held->second.count > 0) return false;
    entries_.erase(held);
    return true;
  }

  /// Takes the present counts as the right ones.
  void accept() {
    for (auto& [object, held] : entries_) held.accepted = held.count;
    excesses_.clear();
  }

  std::vector<std::string> imbalances() const {
    std::vector<std::string> found = excesses_;
    for (const auto& [object, held] : entries_) {
      if (held.count != held.accepted) {
        found.push_back(std::to_string(held.count - held.accepted) + " left of " + held.origin);
      }
    }
    return found;
  }

 private:
  struct entry {
    int count = 0;
    int accepted = 0;
    std::string origin;
  };

  std::map<const void*, entry> entries_;
  std::vector<std::string> excesses_;
};
