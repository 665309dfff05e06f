// A CPU's totals of CHUNK neighbouring lines, in vectors if the operator has that form.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file line_bands{"line_bands.hpp", __LINE__, R"CL(
#if PLACED ? defined(HAS_precedes16) : defined(HAS_combine16)
#define HAS_VECTORS 1  // whether the totals of one line can be taken in vectors too
#else
#define HAS_VECTORS 0
#endif

#if PLACED
typedef uint tag_t;  // an element's place
#else
typedef uchar tag_t;  // whether there is a head
#endif

typedef struct {
  input_t values[CHUNK];
#if PLACED || SEGMENTED
  tag_t tags[CHUNK];
#endif
} band_t;

#if PLACED || SEGMENTED
#define TAG(band, j) (band).tags[j]
#else
#define TAG(band, j) 0
#endif
#define TOTAL_IN(band, j) total_of((band).values[j], TAG(band, j), TAG(band, j))

#if PLACED
#define SET_TOTAL(band, j, total) (band).values[j] = total.value.value, TAG(band, j) = total.value.place
#elif SEGMENTED
#define SET_TOTAL(band, j, total) (band).values[j] = total.value, TAG(band, j) = total.has_head
#else
#define SET_TOTAL(band, j, total) (band).values[j] = total.value
#endif

#define VALUES(band) GET_LANES(input_t, (band).values)
#define TAGS(band) GET_LANES(tag_t, (band).tags)
#define WHERE(flags, like) (__builtin_convertvector(flags, __typeof__(like < like)) != (__typeof__(like < like))0)

INLINE band_t load_band(const env_t* env, const plan_t* plan, ulong i, uint place) {
  band_t band;
  input_chunk(env, i, UNALIGNED, band.values);
#if PLACED && NATIVE_CPU && CHUNK == 16
  PUT_LANES(tag_t, band.tags, (uint16)place)
#elif PLACED
  FOR_CHUNK(j) band.tags[j] = place;
#elif SEGMENTED
  load_key_heads(env, plan, i, band.tags);
#endif
  return band;
}

INLINE band_t join_bands(const env_t* env, band_t a, band_t b) {
#if PLACED && defined(HAS_precedes16)
  const uchar16 wins = precedes16(env, VALUES(b), VALUES(a));
  PUT_LANES(input_t, a.values, WHERE(wins, VALUES(a)) ? VALUES(b) : VALUES(a))
  PUT_LANES(tag_t, a.tags, WHERE(wins, TAGS(a)) ? TAGS(b) : TAGS(a))
#elif defined(HAS_combine16) && SEGMENTED
  PUT_LANES(input_t, a.values, WHERE(TAGS(b), VALUES(a)) ? VALUES(b) : combine16(env, VALUES(a), VALUES(b)))
  PUT_LANES(tag_t, a.tags, TAGS(a) | TAGS(b))
#elif defined(HAS_combine16)
  PUT_LANES(input_t, a.values, combine16(env, VALUES(a), VALUES(b)))
#else
  FOR_CHUNK(j) {
    const partial_t total = join(env, TOTAL_IN(a, j), TOTAL_IN(b, j));
    SET_TOTAL(a, j, total);
  }
#endif
  return a;
}

#if SCANS
// `scanned`, for the elements `own`, which may start their lines.
INLINE band_t scanned_band(const env_t* env, bool is_first, band_t own, band_t before,
                           band_t through) {
#if EXCLUSIVE && defined(HAS_combine16)
  const LANES(input_t) start = (LANES(input_t))initial(env);
  LANES(input_t) results = is_first ? start : combine16(env, start, VALUES(before));
#if SEGMENTED
  results = WHERE(TAGS(own), start) ? start : results;
#endif
  PUT_LANES(input_t, through.values, results)
#elif EXCLUSIVE
  FOR_CHUNK(j) {
    through.values[j] = scanned(env, is_first || TAG(own, j), TOTAL_IN(before, j), TOTAL_IN(through, j));
  }
#endif
  return through;
}
#endif
)CL"};

}  // namespace upsweep::detail::kernels
