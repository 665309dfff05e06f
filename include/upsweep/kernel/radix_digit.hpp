// The digit by which one pass of a radix sort moves its items.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file radix_digit{"radix_digit.hpp", __LINE__, R"CL(
typedef struct { spread_t spread; uint shift, mask; } digit_t;

// Where equivalent items are identical, the passes into buckets need not be stable. They then go by
// shelf, and by column within each shelf.
INLINE bool is_stable(bool by_buckets) { return TIES_DIFFER || !by_buckets; }

INLINE digit_t digit_for(global const plan_t* plan, buckets_t buckets, route_t route, uint pass) {
  if (route.by_buckets) {
    const bool by_shelf = pass == (TIES_DIFFER ? route.passes - 1 : 0);
    return by_shelf ? (digit_t){plan->guess.spread, buckets.column_bits, RADIX - 1}
                  : (digit_t){plan->guess.spread, 0, (1u << buckets.column_bits) - 1};
  }
  uint shift = take_digit(&route.varying);
  for (; pass > 0; --pass) shift = take_digit(&route.varying);
  return (digit_t){.shift = shift};
}

INLINE uint digit_of(const env_t* env, bool by_buckets, digit_t digit, item_t item) {
  const bits_t bits = bits_of(env, item);
  return by_buckets ? bucket_of(digit.spread, bits) >> digit.shift & digit.mask
                    : (uint)(bits >> digit.shift) & (RADIX - 1);
}

// In two passes, each group takes this many consecutive tiles.
INLINE uint span_of(uint tiles) { return (tiles + get_num_groups(0) - 1) / get_num_groups(0); }
)CL"};

}  // namespace upsweep::detail::kernels
