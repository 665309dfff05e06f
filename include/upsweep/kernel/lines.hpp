// What both policies share in reducing or scanning along an axis.
//
// The input is a dense array of `slabs` x `length` x `width` elements, and a *line* is one column
// of one slab. A job takes whole slabs, or a span of the rows of a strip of columns.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file lines{"lines.hpp", __LINE__, R"CL(
#ifndef PLACED  // whether a total is an element and its place in the line
#define PLACED 0
#endif

typedef struct upsweep_line_plan plan_t;

typedef struct {
  ulong slab, column, from, to;
  uint slabs, columns, span;
} job_t;

INLINE job_t job_of(const plan_t* plan, uint number) {
  const uint strip = number % plan->strips, rest = number / plan->strips;
  job_t job;
  job.span = plan->first_span + rest % plan->launched_spans;
  job.slab = (ulong)(rest / plan->launched_spans) * plan->tile_slabs;
  job.slabs = min(plan->slabs - job.slab, (ulong)plan->tile_slabs);
  job.column = (ulong)strip * plan->tile_columns;
  job.columns = strip + 1 == plan->strips ? plan->width - job.column : plan->tile_columns;
  job.from = min(job.span * plan->span_rows, plan->length);
  job.to = min(job.from + plan->span_rows, plan->length);
  return job;
}

INLINE ulong position_of(const plan_t* plan, ulong slab, ulong row, ulong column) {
  return (slab * plan->length + row) * plan->width + column;
}

// Whether the key at `i` starts a segment. In a line's first row, the answer is of no use.
INLINE bool head_at(const env_t* env, const plan_t* plan, ulong i) {
#if SEGMENTED
  return i >= plan->width && starts_segment(env, keys_at(env, i - plan->width), keys_at(env, i));
#else
  return false;
#endif
}

#if SEGMENTED
SHARED_CODE uint head_bits(const env_t* env, const plan_t* plan, ulong i) {
  uint bits = 0;
  ROLLED for (uint j = 0; j < CHUNK; ++j) bits |= head_at(env, plan, i + j) << j;
  return bits;
}
#endif

INLINE void load_key_heads(const env_t* env, const plan_t* plan, ulong i, uchar* heads) {
#if SEGMENTED
  if (i < plan->width) {
    const env_t own = *env;
    const uint bits = head_bits(&own, plan, i);
    FOR_CHUNK(j) heads[j] = BIT(bits, j);
    return;
  }
  keys_t above[CHUNK], keys[CHUNK];
  keys_chunk(env, i - plan->width, UNALIGNED, above);
  keys_chunk(env, i, UNALIGNED, keys);
#ifdef HAS_starts_segment16
  PUT_LANES(uchar, heads, starts_segment16(env, GET_LANES(keys_t, above), GET_LANES(keys_t, keys)))
#else
  FOR_CHUNK(j) heads[j] = starts_segment(env, above[j], keys[j]);
#endif
#endif
}

// The total of one element. Places count from the start of a short run, until it is `moved`.
INLINE partial_t total_of(input_t value, bool is_head, uint place) {
#if PLACED
  return partial_of((acc_t){value, .place = place}, false);
#else
  return partial_of(value, is_head);
#endif
}

INLINE partial_t moved(partial_t total, ulong row) {
#if PLACED
  total.value.place += row;
#endif
  return total;
}

// What a scan writes for an element, from its line's totals before it and through it.
INLINE acc_t scanned(const env_t* env, bool is_head, partial_t before, partial_t through) {
#if EXCLUSIVE
  return is_head ? initial(env) : seed(env, before.value);
#else
  return through.value;
#endif
}

INLINE void put_result(const env_t* env, ulong line, acc_t total) {
#if PLACED
  output_put(env, line, total.place);
  extrema_put(env, line, total.value);
#else
  output_put(env, line, seed(env, total));
#endif
}

// A line's total so far, to which any number of runs can be added.
typedef struct { MEMBERS(carry_t, carry, uint, has_head) } running_t;

INLINE running_t running_add(const env_t* env, running_t running, bool is_first, partial_t next) {
  const bool restarts = is_first || HAS_HEAD(next);
  return (running_t){restarts ? carry_of(next.value) : carry_add(env, running.carry, next.value),
                     .has_head = HAS_HEAD(next) || (SEGMENTED && !is_first && running.has_head)};
}

INLINE partial_t running_total(running_t running) {
  return partial_of(carry_value(running.carry), running.has_head);
}

// The next few jobs of this group. A job waits only for earlier ones, whose groups are running.
INLINE uint next_turn(board_t board, local exchange_t* exchange, const plan_t* plan, bool is_first) {
  if (SINGLE_PASS && !GROUPS_START_IN_ORDER) {
    return take_ticket(board, exchange, plan->turns + get_num_groups(0));
  }
  return is_first ? get_group_id(0) : plan->turns;
}
)CL"};

}  // namespace upsweep::detail::kernels
