// The input and operator of several reductions in one pass. The accumulator has a member for each,
// and EACH_TOTAL lists them as (member, type, reader, operator). EACH_SOURCE lists the ranges
// under those readers.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file side_by_side{"side_by_side.hpp", __LINE__, R"CL(
INLINE acc_t input_at(const env_t* env, ulong i) {
  acc_t value = {0};
#define READ_ONE(member, T, reader, op) value.member = reader##_at(env, i);
  EACH_TOTAL(READ_ONE)
  return value;
}

INLINE void input_chunk(const env_t* env, ulong i, int mode, acc_t* values) {
  FOR_CHUNK(j) values[j] = (acc_t){0};
#define READ_EACH(member, T, reader, op) {          \
    T part[CHUNK];                                  \
    reader##_chunk(env, i, mode, part);             \
    FOR_CHUNK(j) values[j].member = part[j];        \
  }
  EACH_TOTAL(READ_EACH)
}

#define AND_ALIGNED(source) && source##_aligned(env, i)
INLINE bool input_aligned(const env_t* env, ulong i) { return true EACH_SOURCE(AND_ALIGNED); }

#define PREFETCH_ONE(source) source##_prefetch(env, i);
INLINE void input_prefetch(const env_t* env, ulong i) { EACH_SOURCE(PREFETCH_ONE) }

INLINE acc_t combine(const env_t* env, acc_t a, acc_t b) {
#define COMBINE_ONE(member, T, reader, op) a.member = op(env, a.member, b.member);
  EACH_TOTAL(COMBINE_ONE)
  return a;
}

#ifdef EACH_SUM
typedef acc_t sum_t;
#endif

// On a CPU, each total has a vector of its own.
#ifdef HAS_combine16
#define DECLARE_LANES(member, T, reader, op) T##16 member;
typedef struct { EACH_TOTAL(DECLARE_LANES) } lanes_t;

INLINE lanes_t input_lanes(const env_t* env, ulong i) {
  lanes_t lanes;
#define READ_LANES(member, T, reader, op) {         \
    T part[CHUNK];                                  \
    reader##_chunk(env, i, UNALIGNED, part);        \
    lanes.member = GET_LANES(T, part);              \
  }
  EACH_TOTAL(READ_LANES)
  return lanes;
}

INLINE lanes_t combine16(const env_t* env, lanes_t a, lanes_t b) {
#define COMBINE_LANES(member, T, reader, op) a.member = op##16(env, a.member, b.member);
  EACH_TOTAL(COMBINE_LANES)
  return a;
}

INLINE void split_lanes(lanes_t lanes, acc_t* values) {
#define SPLIT_ONE(member, T, reader, op) FOR_CHUNK(j) values[j].member = lanes.member[j];
  EACH_TOTAL(SPLIT_ONE)
}
#endif
)CL"};

}  // namespace upsweep::detail::kernels
