// Lays the buckets out, one row for each group, or finds that they cannot hold the keys.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file radix_buckets{"radix_buckets.hpp", __LINE__, R"CL(
kernel KERNEL_ATTRIBUTES
void radix_buckets(global plan_t* plan, uint n, buckets_t buckets, uint capacity ENV_PARAMETERS) {
  const env_t state = ENV_VALUES, *env = &state;
  local exchange_t exchange;
  if (!plan->guess.is_even) return;

  const uint row = get_group_id(0), columns = 1u << buckets.column_bits, first = row * columns;
  uint earlier = 0, sizes[DIGITS_EACH], mine = 0;
  for (uint i = ITEM; i < first; i += 8 * GROUP_SIZE) {
    UNROLL for (uint k = 0; k < 8 * GROUP_SIZE; k += GROUP_SIZE) earlier += i + k < first ? BUCKET_SIZES[i + k] : 0;
  }
  FOR_OWN_DIGITS(k, column) mine += sizes[k] = column < columns ? BUCKET_SIZES[first + column] : 0;
  const uint row_start = group_fold(env, &exchange, (partial_t){{earlier}}, GROUP_SIZE).value.count;
  sync_group();
  uint start = row_start + sum_before(env, &exchange, mine);

  // Stable passes go by column and then by row.
  global uint* row_counts = plan->counts[0][columns > 1];
  FOR_OWN_DIGITS(k, column) if (column < columns) {
    BUCKET_STARTS[first + column] = BUCKET_ENDS[first + column] = start;
    start += sizes[k];
    if (columns > 1) atomic_add(&plan->counts[0][0][column], sizes[k]);
    if (column + 1 == columns) {
      plan->row_ends[row] = row_start;
      row_counts[row] = start - row_start;
    }
    const bool is_last = first + column + 1 == BUCKETS;
    if (is_last) BUCKET_STARTS[BUCKETS] = start;
    if (sizes[k] > capacity || (is_last && start != n)) atomic_or(&plan->is_uneven, 1);
  }
}
)CL"};

}  // namespace upsweep::detail::kernels
