#pragma once

#include <upsweep/skeleton/sort_job.hpp>

namespace upsweep::detail::skeleton {

inline void run_merge_sort(kernel_call&, std::uint64_t, const sort_traits&, const typed_hooks&) {
  fail<unsupported>("run_merge_sort is not written yet");
}

}  // namespace upsweep::detail::skeleton
