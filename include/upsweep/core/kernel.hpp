// A kernel of a built program, with its arguments.
#pragma once

#include <memory>
#include <string>
#include <type_traits>
#include <upsweep/core/buffer.hpp>
#include <vector>

namespace upsweep {

class program;

namespace detail {

struct kernel_state {
  static constexpr const char* noun = "kernel";

  handle<cl_kernel> object;
  std::shared_ptr<first_launch> program_launch;
  std::vector<std::weak_ptr<buffer_state>> buffers;  ///< By argument, to order them at a launch.
};

}  // namespace detail

/// As a kernel argument, reserves local memory for `size` elements.
template <class T>
class local_buffer {
 public:
  explicit local_buffer(std::size_t size) : size_(size) {}
  std::size_t size() const noexcept { return size_; }

 private:
  std::size_t size_;
};

/// As in OpenCL, one thread at a time may set a kernel's arguments and launch it.
class kernel : public detail::shared_handle<cl_kernel, detail::kernel_state> {
 public:
  kernel() = default;

  /// Wraps `raw`. With `retain` false, takes over the caller's reference.
  explicit kernel(cl_kernel raw, bool retain = true)
      : shared_handle(detail::share<detail::kernel_state>()) {
    state().object = detail::handle<cl_kernel>(raw, retain);
  }
  template <detail::foreign<cl_kernel> Kernel>
  kernel(const Kernel& other) : kernel(other()) {}

  /// The kernel called `name` in a built `program`.
  template <class Program>
  requires requires(const Program& program) { program.create_kernel(""); }
  kernel(const Program& program, const std::string& name) : kernel(program.create_kernel(name)) {}

  // `program` comes in a later header, so the members that need all of it are templates.
  template <std::same_as<program> Program = program>
  static kernel create_with_source(const std::string& source, const std::string& name,
                                   const context& owner) {
    return Program::build_with_source(source, owner).create_kernel(name);
  }
  template <std::same_as<program> Program = program>
  Program get_program() const {
    return Program(get_info<cl_program>(CL_KERNEL_PROGRAM));
  }

  std::string name() const { return get_info<std::string>(CL_KERNEL_FUNCTION_NAME); }
  std::size_t arity() const { return get_info<cl_uint>(CL_KERNEL_NUM_ARGS); }
  context get_context() const { return context(get_info<cl_context>(CL_KERNEL_CONTEXT)); }

  template <class T>
  T get_work_group_info(const device& target, cl_kernel_work_group_info name) const {
    return detail::query<T>("clGetKernelWorkGroupInfo", [&](auto... tail) {
      return clGetKernelWorkGroupInfo(get(), target, name, tail...);
    });
  }

  /// Needs a program that was built with `-cl-kernel-arg-info`.
  template <class T>
  T get_arg_info(std::size_t index, cl_kernel_arg_info name) const {
    return detail::query<T>("clGetKernelArgInfo", [&](auto... tail) {
      return clGetKernelArgInfo(get(), static_cast<cl_uint>(index), name, tail...);
    });
  }
  template <cl_uint Name>
  detail::info_type<Name> get_arg_info(std::size_t index) const {
    return get_arg_info<detail::info_type<Name>>(index, Name);
  }

  void set_arg(std::size_t index, std::size_t bytes, const void* value) {
    UPSWEEP_CL(clSetKernelArg, get(), static_cast<cl_uint>(index), bytes, value);
    if (index < state().buffers.size()) state().buffers[index].reset();
  }

  void set_arg(std::size_t index, const buffer& memory) {
    set_arg(index, sizeof(void*), &memory.get());
    if (index >= state().buffers.size()) state().buffers.resize(index + 1);
    state().buffers[index] = memory.shared_state();
  }

  template <class T>
  void set_arg(std::size_t index, const local_buffer<T>& memory) {
    set_arg(index, memory.size() * sizeof(T), nullptr);
  }

  /// Passes a container or a `scalar` as its buffer, and anything else by value.
  template <class T>
  void set_arg(std::size_t index, const T& value) {
    if constexpr (requires { value.get_buffer(), value.get_queue(); }) {
      set_arg(index, value.get_buffer());
    } else if constexpr (detail::foreign<T, cl_mem>) {
      set_arg(index, buffer(value));
    } else {
      static_assert(std::is_trivially_destructible_v<T>,
                    "upsweep: a kernel argument is a buffer, a container or a plain value");
      set_arg(index, sizeof(T), &value);  // NOLINT(bugprone-sizeof-expression)
    }
  }

  template <class... Ts>
  void set_args(const Ts&... values) {
    std::size_t index = 0;
    (set_arg(index++, values), ...);
  }
};

}  // namespace upsweep
