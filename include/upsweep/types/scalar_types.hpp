// Host types with the sizes of OpenCL C's scalars.
#pragma once

#include <upsweep/core/opencl.hpp>
#include <upsweep/types/half.hpp>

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

}  // namespace upsweep
