#pragma once

#include <upsweep/skeleton/sort_job.hpp>

namespace upsweep::detail::skeleton {

inline void run_shared_radix_sort(kernel_call&, std::uint64_t, const sort_traits&,
                                  const typed_hooks&) {
  fail<unsupported>("run_shared_radix_sort is not written yet");
}

}  // namespace upsweep::detail::skeleton
