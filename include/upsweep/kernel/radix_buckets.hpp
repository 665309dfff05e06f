// Turns the buckets' sizes into their places.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file radix_buckets{"radix_buckets.hpp", __LINE__, R"CL(
INLINE uint group_sum(const env_t* env, local exchange_t* exchange, uint mine) {
  const uint sum = group_fold(env, exchange, (partial_t){{mine}}, GROUP_SIZE).value.count;
  sync_group();
  return sum;
}

// Tells whether the buckets hold all keys. Each group finds that out, and lays out a share of them.
INLINE bool lay_buckets_out(const env_t* env, local exchange_t* exchange, global plan_t* plan,
                            uint n, buckets_t buckets, uint capacity) {
  const uint share = ((BUCKETS - 1) / GROUP_SIZE / get_num_groups(0) + 1) * GROUP_SIZE;
  const uint from = get_group_id(0) * share, columns = 1u << buckets.column_bits;
  uint held = 0, earlier = 0;
  for (uint first = ITEM; first < BUCKETS; first += 8 * GROUP_SIZE) {
    UNROLL for (uint k = 0; k < 8; ++k) {
      const uint bucket = first + k * GROUP_SIZE;
      const uint size = bucket < BUCKETS ? BUCKET_SIZES[bucket] : 0;
      held += min(size, capacity);
      earlier += bucket < from ? size : 0;
    }
  }
  const bool all_fit = group_sum(env, exchange, held) == n;
  earlier = group_sum(env, exchange, earlier);

  // Stable passes go by column and then by shelf.
  global uint* shelf_sizes = plan->counts[0][TIES_DIFFER && columns > 1];
  for (uint first = from; first < min(from + share, BUCKETS); first += GROUP_SIZE) {
    const uint bucket = first + ITEM, size = bucket < BUCKETS ? BUCKET_SIZES[bucket] : 0;
    const uint start = earlier + sum_before(env, exchange, size);
    sync_group();
    earlier += group_sum(env, exchange, size);
    if (bucket >= BUCKETS) continue;
    const uint shelf = bucket >> buckets.column_bits, column = bucket & (columns - 1);
    BUCKET_STARTS[bucket] = BUCKET_ENDS[bucket] = start;
    if (column == 0) atomic_sub(&shelf_sizes[shelf], plan->shelf_ends[shelf] = start);
    if (column == columns - 1) atomic_add(&shelf_sizes[shelf], start + size);
    if (TIES_DIFFER && columns > 1) atomic_add(&plan->counts[0][0][column], size);
  }
  if (get_global_id(0) == 0) {
    BUCKET_STARTS[BUCKETS] = n;
    plan->fit_buckets = all_fit;
  }
  return all_fit;
}
)CL"};

}  // namespace upsweep::detail::kernels
