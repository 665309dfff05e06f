// Elements that take a loop or a neighbour to compute. iterator/routine.hpp fills in the names.
#pragma once

#include <string_view>

namespace upsweep::detail::kernels {

/// For each element of `$1`, how many of the `$4` sorted elements of `$2` it is past by `$3`. A
/// chunk's searches go in step, so that their loads overlap.
inline constexpr std::string_view bounds = R"CL(
INLINE void $0_search(const env_t* env, const $1_t* wanted, ulong* low, const uint width) {
  FOR_CHUNK(j) if (j < width) low[j] = 0;
  for (ulong left = $4; left > 0; left /= 2) {
    FOR_CHUNK(j) if (j < width) {
      low[j] += (left - left / 2) * $3(env, $2_at(env, low[j] + left / 2), wanted[j]);
    }
  }
}
INLINE $0_t $0_at(const env_t* env, ulong i) {
  const $1_t wanted = $1_at(env, i);
  ulong low;
  $0_search(env, &wanted, &low, 1);
  return low;
}
INLINE void $0_chunk(const env_t* env, ulong i, int mode, $0_t* values) {
  $1_t wanted[CHUNK];
  $1_chunk(env, i, mode, wanted);
  $0_search(env, wanted, values, CHUNK);
}
)CL";

/// The position of each true element of `$1`, and all ones for the others.
inline constexpr std::string_view index_if = R"CL(
INLINE $0_t $0_at(const env_t* env, ulong i) { return ($0_t)i | (($0_t)$1_at(env, i) - 1); }
INLINE void $0_chunk(const env_t* env, ulong i, int mode, $0_t* values) {
  uchar flags[CHUNK];
  $1_chunk(env, i, mode, flags);
#if NATIVE_CPU && CHUNK == 16
  const LANES($0_t) steps = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  PUT_LANES($0_t, values, (steps + ($0_t)i) |
                              (__builtin_convertvector(GET_LANES(uchar, flags), LANES($0_t)) - 1))
#else
  FOR_CHUNK(j) values[j] = (($0_t)i + j) | (($0_t)flags[j] - 1);
#endif
}
)CL";

/// Whether an element of `$1` matches, by `$3`, any of the `$4` elements of `$2`.
inline constexpr std::string_view membership = R"CL(
INLINE $0_t $0_at(const env_t* env, ulong i) {
  const $1_t element = $1_at(env, i);
  uchar any = 0;
  for (ulong k = 0; k < $4; ++k) any |= $3(env, element, $2_at(env, k));
  return any;
}
INLINE void $0_chunk(const env_t* env, ulong i, int mode, $0_t* any) {
  $1_t elements[CHUNK];
  $1_chunk(env, i, mode, elements);
  FOR_CHUNK(j) any[j] = 0;
  for (ulong k = 0; k < $4; ++k) {
    const $2_t member = $2_at(env, k);
#ifdef HAS_$316
    FOR_LANES(j) {
      const uchar16 matches = $316(env, GET_LANES($1_t, elements + j), (LANES($2_t))member);
      PUT_LANES(uchar, any + j, GET_LANES(uchar, any + j) | matches)
    }
#else
    FOR_CHUNK(j) any[j] |= $3(env, elements[j], member);
#endif
  }
}
)CL";

/// `$2` of each element of `$1` and the one before it; for the first element, `$3` of it alone.
inline constexpr std::string_view differences = R"CL(
INLINE $0_t $0_at(const env_t* env, ulong i) {
  return i == 0 ? $3(env, $1_at(env, 0)) : $2(env, $1_at(env, i), $1_at(env, i - 1));
}
INLINE void $0_chunk(const env_t* env, ulong i, int mode, $0_t* values) {
  $1_t elements[CHUNK];
  $1_chunk(env, i, mode, elements);
#ifdef HAS_$216
  if (i > 0) {
    $1_t previous[CHUNK];
    $1_chunk(env, i - 1, UNALIGNED, previous);
    FOR_LANES(j) PUT_LANES($0_t, values + j,
                           $216(env, GET_LANES($1_t, elements + j), GET_LANES($1_t, previous + j)))
    return;
  }
#endif
  values[0] = i == 0 ? $3(env, elements[0]) : $2(env, elements[0], $1_at(env, i - 1));
  FOR_CHUNK(j) if (j > 0) values[j] = $2(env, elements[j], elements[j - 1]);
}
)CL";

/// The `$2` elements of `$1`, of which the last `$3` come first.
inline constexpr std::string_view rotation = R"CL(
INLINE ulong $0_source(const env_t* env, ulong i) { return i - $3 + (i < $3 ? $2 : 0); }
INLINE $0_t $0_at(const env_t* env, ulong i) { return $1_at(env, $0_source(env, i)); }
INLINE void $0_chunk(const env_t* env, ulong i, int mode, $0_t* values) {
  if (i < $3 && $3 < i + CHUNK) {
    FOR_CHUNK(j) values[j] = $0_at(env, i + j);
  } else {
    $1_chunk(env, $0_source(env, i), UNALIGNED, values);
  }
}
)CL";

/// Whether `$1` has, from a position on, the first `$4` elements of `$2`, matched by `$3`. If `$5`,
/// those are all alike. Then a match inside a run is never the first, and is not looked at.
inline constexpr std::string_view occurrence = R"CL(
INLINE $0_t $0_at(const env_t* env, ulong i) {
  if ($5 && i > 0 && $3(env, $1_at(env, i - 1), $2_at(env, 0))) return false;
  ulong matched = 0;
  while (matched < $4 && $3(env, $1_at(env, i + matched), $2_at(env, matched))) ++matched;
  return matched == $4;
}
)CL";

}  // namespace upsweep::detail::kernels
