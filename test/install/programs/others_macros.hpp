// Macros that programs have from other headers before they include the library.
#pragma once

#include <complex.h>
#include <sys/param.h>
#include <sys/sysmacros.h>
#include <termios.h>

#include <vector>

#define HAS_OTHERS_MACROS

// windows.h
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) < (b) ? (b) : (a))
#define small char
#define interface struct
#define near
#define far
#define IN
#define OUT
#define ERROR 0

// Qt
#define emit
#define slots
#define signals public

// X11
#define Bool int
#define Status int
#define Complex 0
#define None 0L
#define True 1
#define False 0

// Apple's AssertMacros.h
#define check(assertion)
#define verify(assertion)
#define require(assertion, label)
