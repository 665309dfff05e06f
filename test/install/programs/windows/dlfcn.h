// The loader's calls on Windows, under their POSIX names.
#pragma once

#include <windows.h>

#define dlopen(file, mode) static_cast<void*>(LoadLibraryA(file))
#define dlsym(library, name) \
  reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(library), name))
#define dlclose(library) (FreeLibrary(static_cast<HMODULE>(library)) ? 0 : 1)
#define dlerror() nullptr
