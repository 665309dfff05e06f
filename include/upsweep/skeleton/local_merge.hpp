// The kernel files with which a group merges in its local memory.
#pragma once

#include <upsweep/kernel/merge_local.hpp>
#include <upsweep/kernel/merge_path.hpp>
#include <upsweep/kernel/merge_walk.hpp>

namespace upsweep::detail::skeleton {

UPSWEEP_COLD inline void include_local_merge(program_text& program) {
  for (const kernel_file& file : {kernels::merge_local, kernels::merge_path, kernels::merge_walk}) {
    program.include(file);
  }
}

}  // namespace upsweep::detail::skeleton
