// Where groups cannot wait for each other, this precedes a stable pass, and counts each group's
// digits.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file radix_count{"radix_count.hpp", __LINE__, R"CL(
kernel KERNEL_ATTRIBUTES
void radix_count(global plan_t* plan, uint n, uint segment, store_t spare, uint tile_items,
                 global uint* posts, uint pass ENV_PARAMETERS) {
  ENTER_RANGE(n, segment)
  const buckets_t buckets = plan->guess.buckets;
  local uint counts[RADIX];
  const route_t route = route_of(plan, buckets);
  if (pass >= route.passes || !is_stable(route.by_buckets)) return;

  const digit_t by = digit_for(plan, buckets, route, pass);
  const store_t store = store_after(pass, spare);
  FOR_OWN_DIGITS(k, digit) counts[digit] = 0;
  sync_group();
  const uint span = span_of((n + tile_items - 1) / tile_items) * tile_items;
  const uint from = get_group_id(0) * span;
  for (uint i = from + ITEM; i < min(from + span, n); i += GROUP_SIZE) {
    atomic_inc(&counts[digit_of(env, route.by_buckets, by, item_at(env, store, i))]);
  }
  sync_group();
  FOR_OWN_DIGITS(k, digit) posts[get_group_id(0) * RADIX + digit] = counts[digit];
}
)CL"};

}  // namespace upsweep::detail::kernels
