// How the CPU's radix sort looks at a run of keys, and chooses digits from the bits that vary.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file radix_serial_digit{"radix_serial_digit.hpp", __LINE__, R"CL(
// APART and PLAIN save the compiler's time: PoCL makes three copies of whatever a kernel inlines.
// Intel and PoCL 5 vectorise only loops that are WIDE, and that call no built-in function.
#if NATIVE_CPU
#define APART static __attribute__((noinline))
#define PLAIN _Pragma("clang loop vectorize(disable) unroll(disable)")
#define WIDE _Pragma("clang loop vectorize(enable)")
#else
#define WIDE
#define APART INLINE
#define PLAIN
#endif

// The range or its copy, in which items have the same positions.
typedef struct {
  bool is_copy;
  global item_t* copy;
} side_t;
#define IN_COPY(items) ((side_t){true, items})

INLINE item_t item_at(const env_t* env, side_t side, long i) {
  if (side.is_copy) return side.copy[i];
  return input_at(env, i);
}
#define KEY_AT(side, i) bits_of(env, item_at(env, side, i))

// Without a loop for each side, vector code loads from both under masks, a hundred times slower.
#define ON_SIDE(known, side, loop)                                  \
  if (side.is_copy) { const side_t known = {true, side.copy}; loop } \
  else { const side_t known = {false, side.copy}; loop }

typedef struct {
  bits_t least, most;
  bits_t varying;  // the bits that differ between some two keys
  bits_t falls;    // the number of keys that are less than the one before
} survey_t;

INLINE survey_t survey_keys(const env_t* env, side_t side, long from, long to) {
  const bits_t first = KEY_AT(side, from);
  // If it knows this, Intel's compiler carries each key to the next turn, and stays scalar.
  const volatile long hidden = 1;
  const long one = hidden;
  bits_t least = first, most = first, varying = 0, falls = 0;
  ON_SIDE(known, side, WIDE for (long i = from + 1; i < to; ++i) {
    const bits_t key = KEY_AT(known, i);
    least = key < least ? key : least;
    most = key > most ? key : most;
    varying |= key ^ first;
    falls += key < KEY_AT(known, i - one);
  })
  return (survey_t){least, most, varying, falls};
}

// The surveyed runs must share a key.
INLINE survey_t join_surveys(survey_t a, survey_t b) {
  return (survey_t){min(a.least, b.least), max(a.most, b.most), a.varying | b.varying,
                    add_sat(a.falls, b.falls)};
}

// Whether most keys crowd at the low end of their range, as ranks and sizes tend to.
INLINE bool is_skewed(const env_t* env, side_t side, long from, long to, survey_t keys) {
  uint low = 0;
  PLAIN for (long i = 0; i < 32; ++i) {
    low += KEY_AT(side, from + (to - from) * i / 32) - keys.least <= (keys.most - keys.least) / 64;
  }
  return low > 16;
}

typedef struct {
  uint shift, mask;
  bits_t base;
  bits_t rest;  // the bits that may vary among keys with one digit
  bool is_logarithmic;
} digit_t;

INLINE int width_of(bits_t bits) { return 8 * sizeof(bits_t) - clz(bits); }
INLINE int trailing_zeros(bits_t bits) { return max(width_of(bits & -bits) - 1, 0); }

// The leading digit, of at most `bits` bits. It counts from the least key, so that a narrow range
// is narrow even across a power of two.
INLINE digit_t leading_digit(survey_t keys, int bits) {
  int shift = max(width_of(keys.most - keys.least) - bits, 0);
  if (((keys.most >> shift) - (keys.least >> shift)) >> bits != 0) ++shift;
  shift += trailing_zeros(keys.varying >> shift);
  const bits_t base = keys.least >> shift;
  return (digit_t){shift, (1u << width_of((keys.most >> shift) - base)) - 1, base,
                   keys.varying & (((bits_t)1 << shift) - 1), false};
}

INLINE digit_t next_digit(digit_t digit, int bits) {
  return leading_digit((survey_t){0, digit.rest, digit.rest, 0}, bits);
}

// For skewed keys. Like a float, it has an exponent and a mantissa.
INLINE digit_t logarithmic_digit(survey_t keys) {
  return (digit_t){0, BUCKETS - 1, keys.least, keys.varying, true};
}

INLINE uint digit_of(digit_t digit, bits_t key) {
  const bits_t above = (key >> digit.shift) - digit.base;
  if (!digit.is_logarithmic) return above & digit.mask;
  const uint rounded = as_uint((float)above + 1) - as_uint(1.0f);
  return rounded >> 23 < 8 * sizeof(bits_t) ? rounded >> (23 - MANTISSA_BITS) : digit.mask;
}
#define FOR_BUCKETS(bucket, digit) PLAIN for (uint bucket = 0; bucket <= digit.mask; ++bucket)

// Loops that count or move items are scalar, so a block's digits are found first, in vectors.
#define BLOCK 128
#define FOR_BLOCKS(at, size, from, to) \
  for (long at = from, size; size = min(to - at, (long)BLOCK), size > 0; at += BLOCK)
#define FOR_BLOCK(i, size) _Pragma("unroll 4") for (long i = 0; i < size; ++i)

INLINE void find_digits(const env_t* env, side_t side, long at, long size, digit_t digit,
                        uint* digits) {
  ON_SIDE(known, side, WIDE for (long i = 0; i < size; ++i) {
    digits[i] = digit_of(digit, KEY_AT(known, at + i));
  })
}
)CL"};

}  // namespace upsweep::detail::kernels
