// Gives glibc the integers of macOS, where `uint64_t` and `size_t` are different types.
#pragma once

#if __has_include(<bits/types.h>)
#include <bits/types.h>
#define __int64_t long long
#define __uint64_t unsigned long long
#endif
