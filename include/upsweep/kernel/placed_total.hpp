// The total of a search for the first least element of a line.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file placed_total{"placed_total.hpp", __LINE__, R"CL(
#define PLACED 1

typedef struct { MEMBERS(input_t, value, ulong, place) } acc_t;

INLINE acc_t combine(const env_t* env, acc_t a, acc_t b) {
  return precedes(env, b.value, a.value) ? b : a;
}
)CL"};

}  // namespace upsweep::detail::kernels
