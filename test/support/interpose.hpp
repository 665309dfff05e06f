// For a function that the test program defines in place of a library's.
#pragma once

#include <dlfcn.h>

/// Declares `real`, the library's own function.
#define FIND_REAL(function) \
  static const auto real = reinterpret_cast<decltype(&function)>(dlsym(RTLD_NEXT, #function))
