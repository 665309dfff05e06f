// Conversions to and from the Khronos C++ bindings. upsweep.hpp leaves this header out.
//
//     cl::Buffer memory(context, CL_MEM_READ_WRITE, n * sizeof(float));
//     const auto first = upsweep::make_buffer_iterator<float>(memory);
//     upsweep::sort(first, first + n, queue);  // a cl::CommandQueue
#pragma once

// The bindings' own default is OpenCL 3.0, which not every driver or loader has.
#ifndef CL_HPP_TARGET_OPENCL_VERSION
#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif
#define CL_HPP_TARGET_OPENCL_VERSION CL_TARGET_OPENCL_VERSION
#endif
// Some releases of the bindings do not compile with a minimum of 1.2 and a newer target.
#ifndef CL_HPP_MINIMUM_OPENCL_VERSION
#if CL_HPP_TARGET_OPENCL_VERSION == 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#else
#define CL_HPP_MINIMUM_OPENCL_VERSION 110
#endif
#endif

#include <upsweep/core/macros_aside.inc>

#include <CL/opencl.hpp>
#include <upsweep/core/command_queue.hpp>
#include <upsweep/runtime/program.hpp>

namespace upsweep {

// Each side holds a reference of its own. `to_khronos` is for where the bindings also take a raw
// handle, as in an assignment, which makes the implicit conversion ambiguous.
#define UPSWEEP_KHRONOS_CLASS(Theirs, Ours)  \
  template <std::derived_from<Theirs> Class> \
  struct detail::foreign_traits<Class> {     \
    using raw = Theirs::cl_type;             \
  };                                         \
  inline Theirs to_khronos(const Ours& wrapper) { return wrapper; }
UPSWEEP_KHRONOS_CLASS(cl::Platform, platform)
UPSWEEP_KHRONOS_CLASS(cl::Device, device)
UPSWEEP_KHRONOS_CLASS(cl::Context, context)
UPSWEEP_KHRONOS_CLASS(cl::CommandQueue, command_queue)
UPSWEEP_KHRONOS_CLASS(cl::Buffer, buffer)
UPSWEEP_KHRONOS_CLASS(cl::Event, event)
UPSWEEP_KHRONOS_CLASS(cl::Program, program)
UPSWEEP_KHRONOS_CLASS(cl::Kernel, kernel)
#undef UPSWEEP_KHRONOS_CLASS

}  // namespace upsweep

#include <upsweep/core/macros_back.inc>
