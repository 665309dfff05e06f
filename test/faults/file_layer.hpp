// Stands between the library and the system's functions that change files.
#pragma once

namespace file_layer {

enum class fault {
  killed,    ///< The process ends with `SIGKILL`.
  full_disk  ///< That step and all later ones that could need space fail with `ENOSPC`.
};

/// While it lives, the fault strikes this thread's `nth` step. A write is two steps, one before
/// each half.
class scoped_fault {
 public:
  scoped_fault(fault kind, long nth);
  scoped_fault(const scoped_fault&) = delete;
  scoped_fault& operator=(const scoped_fault&) = delete;
  ~scoped_fault();

  /// Counts a step, and tells whether it is to fail.
  bool fails_step();
  bool has_struck() const { return steps_ >= nth_; }

 private:
  fault kind_;
  long nth_, steps_ = 0;
};

}  // namespace file_layer
