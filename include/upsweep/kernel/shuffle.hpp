// A random permutation whose every index can be computed by itself.
#pragma once

#include <string_view>

namespace upsweep::detail::kernels {

/// A formula that permutes the cells of `rows` rows of `2^bits` columns. It is a Feistel network:
/// in turn, each coordinate moves by a keyed hash of the other. The moves add, since with
/// exclusive or, every permutation would be even.
inline constexpr std::string_view grid_permutation = R"CL(
INLINE ulong` @(ulong` cell, uint4 key, uint rows, uint bits, uint rounds) {
#define KEYED_HASH`(hash, of) {                       \
    key.xy += key.zw;                                 \
    key.zw += (uint2)(0x9e3779b9, 0xbb67ae85);        \
    hash = (of ^ key.x) * 0xd2511f53;                 \
    hash = ((hash ^ hash >> 15) + key.y) * 0xcd9e8d57; \
  }
  const uint last_column = (1u << bits) - 1;
  uint` row = CAST`(uint, cell >> bits), column = CAST`(uint, cell) & last_column, hash;
  for (uint round = 0; round < rounds; ++round) {
    KEYED_HASH`(hash, row)
    column = (column + (hash >> (32 - bits))) & last_column;
    KEYED_HASH`(hash, column)
    row += CAST`(uint, CAST`(ulong, hash) * (ulong)rows >> 32);
    row = min(row, row - rows);
  }
  return CAST`(ulong, row) << bits | CAST`(ulong, column);
})CL";

/// A routine that reads the `$2` elements of `$1` in the order of `$3`, a permutation of at least
/// as many. Applying it until an index is in range permutes that range.
inline constexpr std::string_view shuffled = R"CL(
INLINE $0_t $0_at(const env_t* env, ulong i) {
  do i = $3(env, i); while (i >= $2);
  return $1_at(env, i);
}
INLINE void $0_chunk(const env_t* env, ulong i, int mode, $0_t* values) {
#ifdef HAS_$316
  const ulong16 lanes = (ulong16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  ulong from[CHUNK];
  // Finding each index twice costs less than waiting for memory between the hashes.
  if ($2 * sizeof($0_t) > 4 << 20) {
    FOR_LANES(j) PUT_LANES(ulong, from + j, $316(env, i + j + 2 * CHUNK + lanes))
    FOR_CHUNK(j) $1_prefetch(env, from[j]);
  }
  FOR_LANES(j) PUT_LANES(ulong, from + j, $316(env, i + j + lanes))
  ROLLED for (uint j = 0; j < CHUNK; ++j) {
    values[j] = from[j] < $2 ? $1_at(env, from[j]) : $0_at(env, from[j]);
  }
#else
  FOR_CHUNK(j) values[j] = $0_at(env, i + j);
#endif
}
)CL";

}  // namespace upsweep::detail::kernels
