// Host types with the sizes of OpenCL C's scalars.
#pragma once

#include <upsweep/core/opencl.hpp>
#include <upsweep/types/half.hpp>

namespace upsweep {

using char_ = cl_char;      ///< OpenCL C's `char`.
using uchar_ = cl_uchar;    ///< OpenCL C's `uchar`.
using short_ = cl_short;    ///< OpenCL C's `short`.
using ushort_ = cl_ushort;  ///< OpenCL C's `ushort`.
using int_ = cl_int;        ///< OpenCL C's `int`.
using uint_ = cl_uint;      ///< OpenCL C's `uint`.
using long_ = cl_long;      ///< OpenCL C's `long`.
using ulong_ = cl_ulong;    ///< OpenCL C's `ulong`.
using float_ = cl_float;    ///< OpenCL C's `float`.
using double_ = cl_double;  ///< OpenCL C's `double`.

}  // namespace upsweep
