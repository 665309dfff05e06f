// How the CPU's radix sort looks at a run of keys, and chooses digits from the bits that vary.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file radix_serial_digit{"radix_serial_digit.hpp", __LINE__, R"CL(
// Items have the same positions in the range and in its copy. A null `side` is the range.
typedef global item_t* side_t;

INLINE item_t item_at(const env_t* env, side_t side, long i) {
  if (side) return side[i];
  return input_at(env, i);
}
INLINE bits_t key_at(const env_t* env, side_t side, long i) {
  return bits_of(env, item_at(env, side, i));
}

typedef struct {
  bits_t least, most;
  bits_t varying;  // the bits that differ between some two keys
  bits_t falls;    // whether a key is less than the one before it
} survey_t;

// Of the keys from `from` to `to`, which is not empty.
INLINE survey_t survey_keys(const env_t* env, side_t side, long from, long to) {
  const bits_t first = key_at(env, side, from);
  bits_t least = first, most = first, varying = 0, falls = 0;
  for (long i = from + 1; i < to; ++i) {
    const bits_t key = key_at(env, side, i), previous = key_at(env, side, i - 1);
    least = key < least ? key : least;
    most = key > most ? key : most;
    varying |= key ^ first;
    falls |= key < previous;
  }
  return (survey_t){least, most, varying, falls};
}

// The surveyed runs must share a key.
INLINE survey_t join_surveys(survey_t a, survey_t b) {
  return (survey_t){min(a.least, b.least), max(a.most, b.most), a.varying | b.varying,
                    a.falls | b.falls};
}

typedef struct {
  uint shift, mask;
  bits_t base;
  bits_t rest;  // the varying bits below the digit
} digit_t;

INLINE uint digit_of(digit_t digit, bits_t key) {
  return ((key >> digit.shift) - digit.base) & digit.mask;
}

INLINE int width_of(bits_t bits) { return 8 * sizeof(bits_t) - clz(bits); }

// The leading digit, of at most `bits` bits, of keys that are not all equal. It counts from the
// least key, so that a narrow range across a power of two is narrow too.
INLINE digit_t leading_digit(survey_t keys, int bits) {
  int shift = max(width_of(keys.most - keys.least) - bits, 0);
  if (((keys.most >> shift) - (keys.least >> shift)) >> bits != 0) ++shift;
  const bits_t above = keys.varying >> shift;
  shift += max(width_of(above & -above) - 1, 0);
  const bits_t base = keys.least >> shift;
  return (digit_t){shift, (1u << width_of((keys.most >> shift) - base)) - 1, base,
                   keys.varying & (((bits_t)1 << shift) - 1)};
}

INLINE digit_t next_digit(digit_t digit, int bits) {
  return leading_digit((survey_t){0, digit.rest, digit.rest, 1}, bits);
}
)CL"};

}  // namespace upsweep::detail::kernels
