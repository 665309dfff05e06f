// Under the CPU policy, contiguous lines of a chunk or more are taken in vectors.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file lines_single{"lines_single.hpp", __LINE__, R"CL(
#if HAS_VECTORS
#if SCANS
// Scans [from, to), which follows `carry`. A line starts `left` elements on.
INLINE carry_t scan_singly(const env_t* env, const plan_t* plan, carry_t carry, ulong from,
                           ulong to, ulong* left) {
  for (ulong i = from; i < to; ++i) {
    const bool is_head = *left == 0 || head_at(env, plan, i);
    const acc_t value = input_at(env, i), before = carry_value(carry);
    carry = is_head ? carry_of(seed(env, value)) : carry_add(env, carry, value);
#if EXCLUSIVE
    output_put(env, i, is_head ? initial(env) : before);
#else
    output_put(env, i, carry_value(carry));
#endif
    *left = (*left == 0 ? plan->length : *left) - 1;
  }
  return carry;
}

// The same for whole chunks, after element 0.
INLINE carry_t scan_in_lanes(const env_t* env, const plan_t* plan, carry_t carry, ulong from,
                             ulong to, ulong* left, bool streams) {
  const ulong ahead = is_cached(plan) ? plan->ahead : PREFETCH_DISTANCE(input_t);
#define SCAN_NEXT(heads)                                                           \
  lanes_t chunk = input_lanes(env, i);                                             \
  const acc_t total = scan_chunk(env, &chunk, heads).value;                        \
  before = streams ? store_chunk(env, i, 0, STREAMED, &chunk, heads, true, before) \
                   : store_chunk(env, i, 0, UNALIGNED, &chunk, heads, true, before);

  // Small totals, added one by one to a large prefix, would be rounded away. So a few chunks'
  // are `pending` first.
  acc_t prefix = carry_value(carry), pending = prefix;
  uint pending_chunks = 0;
  lanes_t before = spread(prefix);
  for (ulong i = from; i < to; i += CHUNK, *left -= CHUNK) {
    input_prefetch(env, i + ahead);
    heads_t heads = load_heads(env, i, 0, UNALIGNED, false);
    if (*left < CHUNK || (SEGMENTED && any_head(heads))) {
      heads |= LANE_NUMBERS == (mask_t)min(*left, (ulong)CHUNK);
      if (*left < CHUNK) *left += plan->length;
      SCAN_NEXT(heads)
      carry = carry_of(prefix = gather(before));
      pending_chunks = 0;
      continue;
    }
    SCAN_NEXT((heads_t)0)
    pending = pending_chunks++ == 0 ? total : combine(env, pending, total);
    before = spread(combine(env, prefix, pending));
    if (pending_chunks < 64) continue;
    carry = carry_add(env, carry, pending);
    prefix = carry_value(carry);
    pending_chunks = 0;
  }
  return pending_chunks > 0 ? carry_add(env, carry, pending) : carry;
}

// The total of a span, of which only what follows the last head counts.
INLINE partial_t span_total(const env_t* env, const plan_t* plan, ulong from, ulong to) {
  ulong start = SEGMENTED ? to : from;
  while (start > from + CHUNK && !any_head(load_heads(env, start - CHUNK, 0, UNALIGNED, false))) {
    start -= CHUNK;
  }
  while (start > from && !head_at(env, plan, --start)) {}
  return partial_of(fold_long_run(env, input_at(env, start), start, to), head_at(env, plan, start));
}

// Scans all the job's lines as one range. The room has the total before a later span.
INLINE void scan_vector_rows(const env_t* env, const plan_t* plan, local room_t* room,
                             const job_t* job) {
  ulong from = position_of(plan, job->slab, job->from, 0);
  const ulong to = from + job->slabs * (job->to - job->from);
  ulong left = job->from == 0 ? 0 : plan->length - job->from;
  carry_t carry = carry_of(seed(env, job->from == 0 ? input_at(env, from) : running_total(room->running[0]).value));
  const ulong start = min(from + (plan->lead - from - 1) % CHUNK + 1, to), end = to - (to - start) % CHUNK;
  carry = scan_singly(env, plan, carry, from, start, &left);
  carry = scan_in_lanes(env, plan, carry, start, end, &left,
                        plan->streams && start < end && output_aligned(env, start));
  scan_singly(env, plan, carry, end, to, &left);
}

#else

INLINE band_t band_at(const env_t* env, const plan_t* plan, ulong line, uint place) {
  input_prefetch(env, line + place + PREFETCH_DISTANCE(input_t));
  return load_band(env, plan, line + place, place);
}

// Makes each lane the best or total of all.
#define FOR_HALVES(STEP)                                                           \
  STEP(s89abcdef01234567) STEP(s45670123cdef89ab) STEP(s23016745ab89efcd) STEP(s1032547698badcfe)

// The total, in any order, of a line of at least one band and at most a block of them.
INLINE acc_t fold_vector_row(const env_t* env, const plan_t* plan, ulong line, uint length) {
  band_t band = band_at(env, plan, line, 0);
  uint place = CHUNK;
  for (; place + CHUNK <= length; place += CHUNK) {
    band = join_bands(env, band, band_at(env, plan, line, place));
  }
  LANES(input_t) all = VALUES(band);
  if (place < length) {
    band = join_bands(env, band, band_at(env, plan, line, length - CHUNK));
    const char16 is_new = EACH_LANE(char16) >= (char16)(PLACED ? 0 : place + CHUNK - length);
    all = WHERE(is_new, all) ? VALUES(band) : all;
  }
#if PLACED
#define BETTER(lanes) all = WHERE(precedes16(env, all.lanes, all), all) ? all.lanes : all;
  FOR_HALVES(BETTER)
  const uint16 beaten = __builtin_convertvector(precedes16(env, (LANES(input_t))all.s0, VALUES(band)), uint16);
  uint16 places = (TAGS(band) + EACH_LANE(uint16)) | -beaten;
#define EARLIER(lanes) places = places.lanes < places ? places.lanes : places;
  FOR_HALVES(EARLIER)
  const uint found = places.s0 < length ? places.s0 : 0;  // unless the order is a broken one
  return total_of(input_at(env, line + found), false, found).value;
#else
#define JOINED(lanes) all = combine16(env, all, all.lanes);
  FOR_HALVES(JOINED)
  return all.s0;
#endif
}

INLINE void fold_vector_rows(const env_t* env, const plan_t* plan, const job_t* job) {
  for (ulong slab = job->slab; slab < job->slab + job->slabs; ++slab) {
    put_result(env, slab, fold_vector_row(env, plan, slab * plan->length, plan->length));
  }
}
#endif
#endif
)CL"};

}  // namespace upsweep::detail::kernels
