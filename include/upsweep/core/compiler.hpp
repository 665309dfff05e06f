// Everything that depends on the C++ compiler.
#pragma once

#if (defined(_MSVC_LANG) ? _MSVC_LANG : __cplusplus) < 202002L
#error "upsweep needs C++20: compile with -std=c++20, or /std:c++20"
// Only a missing header stops the compiler, which would go on to thousands of errors.
#include <upsweep needs C++20>
#endif

// Marks code that runs once per program, failure or transfer, so that users' builds spend less on
// it.
#ifdef __GNUC__
#define UPSWEEP_COLD [[gnu::cold]]
#else
#define UPSWEEP_COLD
#endif

// Whether shared libraries have one copy of a symbol or one each, whatever -fvisibility says.
#if defined(__ELF__) || defined(__MACH__)
#define UPSWEEP_VISIBLE [[gnu::visibility("default")]]
#define UPSWEEP_HIDDEN [[gnu::visibility("hidden")]]
#else
#define UPSWEEP_VISIBLE
#define UPSWEEP_HIDDEN
#endif

// The enclosing function's name, with its template arguments. It needs no RTTI.
#ifdef __GNUC__
#define UPSWEEP_SIGNATURE __PRETTY_FUNCTION__
#else
#define UPSWEEP_SIGNATURE __FUNCSIG__
#endif

#if defined(__GNUC__) || defined(__clang__)
#define UPSWEEP_BEGIN_DEPRECATED_CALLS \
  _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wdeprecated-declarations\"")
#define UPSWEEP_END_DEPRECATED_CALLS _Pragma("GCC diagnostic pop")
#else
#define UPSWEEP_BEGIN_DEPRECATED_CALLS __pragma(warning(push)) __pragma(warning(disable : 4996))
#define UPSWEEP_END_DEPRECATED_CALLS __pragma(warning(pop))
#endif

// <cmath> is slow to compile.
#ifdef __GNUC__
#define UPSWEEP_FMA __builtin_fma
#else
#include <cmath>
#define UPSWEEP_FMA std::fma
#endif
