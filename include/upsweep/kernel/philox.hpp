// Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011), and a range of its words.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file philox{"philox.hpp", __LINE__, R"CL(
// A vector holds whole blocks, each as two 64-bit lanes. One multiplication then gives both of a
// block's products, and reversing their four words is the round's permutation.
#define DEFINE_PHILOX(Words, Pairs, repeated, reversed, numbers)                   \
  INLINE Words philox_##Words(ulong key, ulong2 counter) {                         \
    const ulong2 multipliers = (ulong2)(0xd2511f53, 0xcd9e8d57);                   \
    const ulong2 bumps = (ulong2)(0x9e3779b9, 0xbb67ae85);                         \
    ulong2 keys = (ulong2)(key & 0xffffffff, key >> 32);                           \
    Pairs x = counter.repeated + numbers;                                          \
    UNROLL for (uint round = 0; round < 10; ++round) {                             \
      const Pairs products = (x & 0xffffffff) * multipliers.repeated;              \
      x = as_##Pairs(as_##Words(products).reversed) ^ (x >> 32 ^ keys.repeated);   \
      keys = (keys + bumps) & 0xffffffff;                                          \
    }                                                                              \
    return as_##Words(x);                                                          \
  }
DEFINE_PHILOX(uint4, ulong2, s01, s3210, 0)
#if NATIVE_CPU
DEFINE_PHILOX(uint16, ulong8, s01010101, s32107654ba98fedc, (ulong8)(0, 0, 1, 0, 2, 0, 3, 0))
#endif

// Kernels read single elements in many places, which share this one copy of the rounds.
static __attribute__((noinline)) uint4 philox_apart(ulong key, ulong2 counter) {
  return philox_uint4(key, counter);
}

#define PHILOX_ROOM(count) (((count) + 3) / 4 * 4 + 4)

// Puts the `count` words that lie `start` words after `counter` at the front of `words`.
INLINE void philox_words(ulong key, ulong2 counter, long start, const uint count,
                         const bool is_chunk, uint* words) {
  const uint blocks = (count + 3) / 4, phase = start & 3;
  counter.x += start >> 2;
  const bool in_vectors = NATIVE_CPU && blocks % 4 == 0;
#if NATIVE_CPU
  if (in_vectors) UNROLL for (uint b = 0; b < blocks; b += 4) {
    PUT_LANES(uint, words + 4 * b, philox_uint16(key, counter + (ulong2)(b, 0)))
  }
#endif
  UNROLL for (uint b = in_vectors ? blocks : 0; b <= blocks; ++b) {
    const ulong2 next = counter + (ulong2)(b, 0);
    const uint4 block = is_chunk && b < blocks  ? philox_uint4(key, next)
                        : 4 * b < phase + count ? philox_apart(key, next) : (uint4)0;
    words[4 * b] = block.x, words[4 * b + 1] = block.y;
    words[4 * b + 2] = block.z, words[4 * b + 3] = block.w;
  }
  // Indexing by `phase` would take the words out of a GPU's registers.
  if (phase & 2) UNROLL for (uint w = 0; w <= count; ++w) words[w] = words[w + 2];
  if (phase & 1) UNROLL for (uint w = 0; w < count; ++w) words[w] = words[w + 1];
}
)CL"};

/// The reader `$0` of `$1`s, which are made of words. `$2` to `$4` are the key, the counter and the
/// words to skip.
inline constexpr std::string_view philox_reader = R"CL(
typedef $1 $0_t;
#define $0_WORDS (int)(sizeof($1) / 4)
#define $0_aligned(env, i) true
#define $0_prefetch(env, i)
INLINE $1 $0_at(const env_t* env, ulong i) {
  union { $1 value; uint words[PHILOX_ROOM($0_WORDS)]; } drawn;
  philox_words($2, $3, $4 + (long)i * $0_WORDS, $0_WORDS, false, drawn.words);
  return drawn.value;
}
INLINE void $0_chunk(const env_t* env, ulong i, int mode, $1* values) {
  union { $1 at[CHUNK]; uint words[PHILOX_ROOM(CHUNK * $0_WORDS)]; } drawn;
  philox_words($2, $3, $4 + (long)i * $0_WORDS, CHUNK * $0_WORDS, true, drawn.words);
  COPY_CHUNK($1, values, drawn.at)
}
)CL";

}  // namespace upsweep::detail::kernels
