// One call of a generated kernel: finds its queue and its kernel, and launches it.
#pragma once

#include <upsweep/codegen/arguments.hpp>
#include <upsweep/codegen/program_text.hpp>
#include <upsweep/core/device_needs.hpp>
#include <upsweep/core/system.hpp>
#include <upsweep/runtime/allocation.hpp>

namespace upsweep::detail {

/// The queue for a call that has bound these arguments.
inline command_queue choose_queue(queue_ref given, arguments& bound) {
  const buffer_state* chosen = nullptr;
  for (const stream& each : bound.streams()) {
    if (chosen == nullptr || (!chosen->home && each.memory != nullptr)) chosen = each.memory;
  }
  return choose_queue(given, chosen);
}

class kernel_call {
 public:
  /// One of the skeleton's own kernel arguments.
  struct parameter {
    template <class T>
    parameter(const T& held)
        : value(&held), bytes(sizeof(T)) {}  // NOLINT(bugprone-sizeof-expression)

    const void* value;
    std::size_t bytes;
  };

  using parameters = std::initializer_list<parameter>;

  kernel_call(arguments& bound, queue_ref given)
      : bound_(bound), queue_(choose_queue(given, bound)), work_(workspace::of(queue_.state())) {}

  const command_queue& chosen_queue() const noexcept { return queue_; }
  queue_state& queue() const { return queue_.state(); }
  workspace& work() const noexcept { return *work_; }
  std::span<stream> streams() const noexcept { return bound_.streams(); }

  /// The kernel for the C++ types that `types` stands for. The first time, `generate(program)`
  /// writes it and returns its shape.
  template <class Generate>
  const tile_shape& prepare(const void* types, const char* name, Generate generate) {
    return prepare_stage(types, 0, name, generate).shape;
  }

  /// The same for a call with several kernels, which `stage` tells apart.
  template <class Generate>
  const compiled_kernel& prepare_stage(const void* types, std::uint64_t stage, const char* name,
                                       Generate generate) {
    const kernel_key key{types, bound_.variant(), stage};
    while (!find(key)) {
      program_text program;
      const tile_shape shape = generate(program);
      build(key, name, program, shape);
    }
    return *compiled_;
  }

  const buffer& scratch(std::size_t count, std::size_t element_bytes) {
    return temporaries_.emplace_front(queue(), count, element_bytes).memory();
  }

  /// The kernel's own parameters come first, then the bound ones.
  void launch(submission& commands, std::size_t groups, parameters own,
              parameters more = {}) const {
    launch(commands, *compiled_, groups, own, more);
  }

  void launch(submission& commands, const compiled_kernel& stage, std::size_t groups,
              parameters own, parameters more = {}) const {
    kernel_state& kernel = stage.object.state();
    cl_uint index = 0;
    const auto set = [&](const parameter& next) {
      UPSWEEP_CL(clSetKernelArg, kernel.object, index++, next.bytes, next.value);
    };
    for (const parameter& each : own) set(each);
    for (const parameter& each : more) set(each);

    const stream* next = bound_.streams().data();
    for (const arguments::entry& each : bound_.entries()) {
      if (each.value != nullptr) {
        UPSWEEP_CL(clSetKernelArg, kernel.object, index++, each.bytes, each.value);
        continue;
      }
      if (next->memory != nullptr) commands.use(*next->memory);
      set(next->memory != nullptr ? next->memory->object.get() : cl_mem{});
      set(next++->first);
    }

    const std::size_t local = stage.shape.group_size;
    const std::size_t global = groups * local;
    const auto enqueue = [&] {
      commands.sequence();
      commands.launch(kernel, {1, nullptr, &global, &local});
      commands.sequence();
    };
    if (!work_->traits.is_llvmpipe) return enqueue();
    work_->loops.around(queue(), commands, [&](cl_mem flag) {
      set(flag);
      enqueue();
    });
  }

 private:
  bool find(const kernel_key& key) {
    compiled_ = nullptr;
    const std::lock_guard lock(queue().mutex);
    for (const compiled_kernel& each : work_->kernels_near(key)) {
      if (each.key == key) compiled_ = &each;
    }
    return compiled_ != nullptr;
  }

  UPSWEEP_COLD void build(const kernel_key& key, const char* name, program_text& program,
                          const tile_shape& shape) {
    const device_traits& traits = work_->traits;
    check_needs(queue().target);
    if (program.argument_bytes() + program.own_argument_bytes > traits.argument_bytes) {
      fail<unsupported>(
          "the call's values take $0 bytes, and $1 can pass a kernel $2. Put large values into a "
          "vector and capture that$3.",
          {program.argument_bytes(), traits.name,
           traits.argument_bytes - program.own_argument_bytes,
           program.has_constant("HAS_VIEWS") ? ", or use fewer views" : ""});
    }
    if (program.uses_double() && !traits.has_double) fail_without_double();
    if (traits.is_pocl && traits.largest_group == 1) program.run_kernels_once();
    if (traits.garbles_structs) {
      if (program.uses_records()) fail_with_structs();
      program.forbid_gaps_in_totals();
    }
    try {
      // Without the option, `/` and sqrt may be a few units in the last place away from the host's.
      std::string options =
          traits.rounds_division ? "-w -cl-fp32-correctly-rounded-divide-sqrt" : "-w";
      if (program.most_registers != 0) {
        options += format(" -cl-nv-maxrregcount=$0", {program.most_registers});
      }
      if (program.needs_newer_language) options += format(" -cl-std=$0", {traits.newer_language});
      const auto [source, kernel_name] = program.finish(name, traits.is_llvmpipe);
      kernel made =
          work_->programs->get({queue().target}, source, options, name).create_kernel(kernel_name);
      if (!traits.admit(made, queue().target, shape.group_size)) return;  // to be generated anew
      const std::lock_guard lock(queue().mutex);
      work_->kernels_near(key).emplace_front(compiled_kernel{key, std::move(made), shape});
    } catch (const build_error& failure) {
      if (!traits.has_double && contains(failure.build_log(), "cl_khr_fp64")) fail_without_double();
      if (contains(failure.build_log(), program_text::gap_message)) fail_with_structs();
      throw;
    }
  }

  [[noreturn]] void fail_without_double() const {
    fail<unsupported>(
        "$0 has no double precision. Use float, in constants too (1.0f), or another device.",
        {work_->traits.name});
  }

  [[noreturn]] void fail_with_structs() const {
    fail<unsupported>(
        "Rusticl $0 compiles structs wrongly, and this call needs one: for a struct, pair, tuple "
        "or view, or for a total with a position or flag of another size. Use another device.",
        {work_->traits.driver});
  }

  arguments& bound_;
  command_queue queue_;
  std::shared_ptr<workspace> work_;
  const compiled_kernel* compiled_ = nullptr;
  std::forward_list<temporary> temporaries_;
};

}  // namespace upsweep::detail
