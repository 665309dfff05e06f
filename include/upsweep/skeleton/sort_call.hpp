// One sort, with its types erased.
#pragma once

#include <upsweep/kernel/sort_offsets.hpp>
#include <upsweep/kernel/sort_range.hpp>
#include <upsweep/skeleton/sort_job.hpp>

namespace upsweep::detail::skeleton {

enum class sort_stage : std::uint8_t {
  tiles,
  windows,
  merge,
  serial,
  guess,
  survey,
  count,
  pass,
  finish
};

struct sort_call {
  /// `size_class` tells apart the kernels of one stage whose shape depends on the range's length.
  template <class Generate>
  const compiled_kernel& kernel(sort_stage stage, const char* name, std::uint64_t size_class,
                                Generate generate) const {
    return call.prepare_stage(hooks.types(), static_cast<std::uint64_t>(stage) | size_class << 8,
                              name, generate);
  }

  /// A radix sort takes segments one by one.
  std::uint64_t parts() const { return std::max<std::uint64_t>(segments, 1); }
  std::uint64_t mean_length() const { return n / parts(); }

  /// Follows `begin_program` in a radix sort.
  UPSWEEP_COLD void include_range(program_text& program) const {
    program.constant("IN_SEGMENT", segments != 0);
    if (segments != 0) program.include(kernels::sort_offsets);
    program.include(kernels::sort_range);
  }

  kernel_call& call;
  const sort_traits& kind;
  const typed_hooks& hooks;
  std::uint64_t n;         ///< With segments, it only bounds their offsets.
  std::uint64_t segments;  ///< 0 for a sort of the whole range.
};

}  // namespace upsweep::detail::skeleton
