// The OpenCL host API. The library calls nothing newer than version 1.2.
#pragma once

#include <upsweep/core/compiler.hpp>

// Apple's own headers lack the conversions of halves, so Khronos's are used there too.
#if !__has_include(<CL/cl_half.h>)
#error "upsweep needs Khronos's OpenCL headers, of 2020 or later: the package opencl-headers"
#endif

#ifdef CL_TARGET_OPENCL_VERSION
#include <CL/cl.h>
#else
// Only the first include counts. So this one declares every version, and leaves the choice open
// for the program and for headers that come later.
#define CL_TARGET_OPENCL_VERSION 300
#ifndef CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#undef CL_USE_DEPRECATED_OPENCL_1_2_APIS
#else
#include <CL/cl.h>
#endif
#undef CL_TARGET_OPENCL_VERSION
#endif

#ifndef CL_VERSION_1_2
#error "upsweep needs OpenCL 1.2: set CL_TARGET_OPENCL_VERSION to 120 or more"
#endif
