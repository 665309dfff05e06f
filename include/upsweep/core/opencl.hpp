// The OpenCL host API. The library calls nothing newer than version 1.2.
#pragma once

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif

#ifdef __APPLE__
#include <OpenCL/cl.h>
#else
#include <CL/cl.h>
#endif

// Marks code that runs once per program, failure or transfer, so that users' builds spend less on
// it.
#ifdef __GNUC__
#define UPSWEEP_COLD [[gnu::cold]]
#else
#define UPSWEEP_COLD
#endif
