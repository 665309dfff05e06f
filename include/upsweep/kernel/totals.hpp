// Totals of runs of elements. Operators have no identity, so there is no empty total.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file totals{"totals.hpp", __LINE__, R"CL(
// The fold of a run since its last segment head, and whether it has one.
#if SEGMENTED
typedef struct { MEMBERS(acc_t, value, uint, has_head) } partial_t;
#define HAS_HEAD(partial) ((partial).has_head)
INLINE partial_t partial_of(acc_t value, bool has_head) {
  return (partial_t){value, .has_head = has_head};
}
#else
typedef struct { acc_t value; } partial_t;
#define HAS_HEAD(partial) false
INLINE partial_t partial_of(acc_t value, bool has_head) { return (partial_t){value}; }
#endif

INLINE partial_t join(const env_t* env, partial_t a, partial_t b) {
  return partial_of(HAS_HEAD(b) ? b.value : combine(env, a.value, b.value),
                    HAS_HEAD(a) | HAS_HEAD(b));
}

// The first element of a range or segment takes in the initial value.
INLINE acc_t seed(const env_t* env, acc_t first) {
#if HAS_INITIAL
  return combine(env, initial(env), first);
#else
  return first;
#endif
}

#ifndef RESTARTS  // whether a total makes the values before it irrelevant
#define RESTARTS(total) false
#endif

// A total that thousands of tiles are added to, one at a time. A floating-point sum keeps what
// rounding took from it, or it would drift further with every tile.
#if FLOATING_SUM
// If sums are only parts of the total, EACH_SUM names each one's member in `acc_t` and in `sum_t`.
#ifndef EACH_SUM
typedef acc_t sum_t;
#define EACH_SUM(DO) DO(, )
#endif
typedef struct { MEMBERS(acc_t, value, sum_t, lost) } carry_t;
INLINE carry_t carry_of(acc_t value) { return (carry_t){value}; }
INLINE carry_t carry_add(const env_t* env, carry_t carry, acc_t next) {
  carry_t after = carry_of(combine(env, carry.value, next));
#define NOTE_LOSS(sum, loss)                                                       \
  after.lost loss =                                                                \
      RESTARTS(next) ? 0 : carry.lost loss + (next sum - (after.value sum - carry.value sum));
  EACH_SUM(NOTE_LOSS)
  return after;
}
INLINE acc_t carry_value(carry_t carry) {
  // This form serves the two parts of a complex sum too.
#define MAKE_GOOD(sum, loss)                                                       \
  carry.value sum = carry.lost loss != 0 && isfinite(carry.lost loss)              \
                        ? carry.value sum + carry.lost loss : carry.value sum;
  EACH_SUM(MAKE_GOOD)
  return carry.value;
}
#else
typedef struct { acc_t value; } carry_t;
INLINE carry_t carry_of(acc_t value) { return (carry_t){value}; }
INLINE carry_t carry_add(const env_t* env, carry_t carry, acc_t next) {
  return carry_of(combine(env, carry.value, next));
}
INLINE acc_t carry_value(carry_t carry) { return carry.value; }
#endif
)CL"};

}  // namespace upsweep::detail::kernels
