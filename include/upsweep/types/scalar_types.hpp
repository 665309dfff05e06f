// Host types with the sizes of OpenCL C's scalars.
#pragma once

#include <upsweep/core/opencl.hpp>
// After opencl.hpp, which chooses the version of OpenCL.
#include <CL/cl_half.h>

namespace upsweep {

using char_ = cl_char;
using uchar_ = cl_uchar;
using short_ = cl_short;
using ushort_ = cl_ushort;
using int_ = cl_int;
using uint_ = cl_uint;
using long_ = cl_long;
using ulong_ = cl_ulong;
using float_ = cl_float;
using double_ = cl_double;

/// A 16-bit floating-point number. It is a storage format: arithmetic on it is done in `float`.
class half {
 public:
  half() = default;
  half(float value) : bits_(cl_half_from_float(value, CL_HALF_RTE)) {}
  operator float() const { return cl_half_to_float(bits_); }

 private:
  cl_half bits_;
};

}  // namespace upsweep
