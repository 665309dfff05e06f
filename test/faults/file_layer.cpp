#include "faults/file_layer.hpp"

#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>

#include "support/interpose.hpp"

namespace file_layer {
namespace {

thread_local scoped_fault* current = nullptr;

bool fails() { return current != nullptr && current->fails_step(); }

}  // namespace

scoped_fault::scoped_fault(fault kind, long nth) : kind_(kind), nth_(nth) { current = this; }
scoped_fault::~scoped_fault() { current = nullptr; }

bool scoped_fault::fails_step() {
  if (++steps_ < nth_) return false;
  if (kind_ == fault::killed) raise(SIGKILL);
  errno = ENOSPC;
  return true;
}

}  // namespace file_layer

ssize_t write(int file, const void* bytes, std::size_t count) {
  FIND_REAL(write);
  if (file_layer::current == nullptr) return real(file, bytes, count);
  if (file_layer::fails()) return -1;
  const ssize_t half = real(file, bytes, count / 2);
  if (half < 0 || file_layer::fails()) return half > 0 ? half : -1;
  const ssize_t rest = real(file, static_cast<const char*>(bytes) + half, count - half);
  return rest < 0 ? rest : half + rest;
}

ssize_t writev(int file, const iovec* parts, int count) {
  FIND_REAL(writev);
  if (file_layer::current == nullptr) return real(file, parts, count);
  while (count-- > 1 && parts->iov_len == 0) ++parts;
  return write(file, parts->iov_base, parts->iov_len);
}

// Some file systems find out only now that they are full. The real wait would be most of a
// fuzzer's time.
int fsync(int /*file*/) { return file_layer::fails() ? -1 : 0; }

int mkdir(const char* folder, mode_t mode) noexcept {
  FIND_REAL(mkdir);
  if (access(folder, F_OK) == 0) return real(folder, mode);
  return file_layer::fails() ? -1 : real(folder, mode);
}

int fchmodat(int base, const char* file, mode_t mode, int flags) noexcept {
  FIND_REAL(fchmodat);
  return file_layer::fails() ? -1 : real(base, file, mode, flags);
}

int rename(const char* from, const char* to) noexcept {
  FIND_REAL(rename);
  return file_layer::fails() ? -1 : real(from, to);
}

// It frees space, so only a kill can stop it.
int remove(const char* file) noexcept {
  FIND_REAL(remove);
  file_layer::fails();
  return real(file);
}
