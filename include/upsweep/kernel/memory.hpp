// Moves a chunk, CHUNK consecutive elements, between a buffer and registers.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file memory{"memory.hpp", __LINE__, R"CL(
#define UNROLL _Pragma("unroll")
#define FOR_CHUNK(j) UNROLL for (uint j = 0; j < CHUNK; ++j)
#define FOR_ROWS(row) UNROLL for (uint row = 0; row < ROWS; ++row)
#define TILE (GROUP_SIZE * ROWS * CHUNK)
#define ITEM (GROUP_SIZE > 1 ? (uint)get_local_id(0) : 0)

// How a chunk moves. Kernels branch on this around a whole tile, never around one load, so that
// a tile's loads are all in flight at once.
#define ALIGNED 0    // as whole words
#define UNALIGNED 1  // from any address
#define STREAMED 2   // the same, as part of a whole tile: past a CPU's cache, or by a GPU's warp
#define GUARDED 3    // element by element, because the range may end inside the chunk

#define IS_ALIGNED(Word, address) ((size_t)(address) % sizeof(Word) == 0)
#define WORDS(T, Word) (uint)(CHUNK * sizeof(T) / sizeof(Word))
#define FOR_WORDS(w, T, Word) UNROLL for (uint w = 0; w < WORDS(T, Word); ++w)
#define CHUNK_UNION(T, Word) union { T at[CHUNK]; Word words[WORDS(T, Word)]; }
#define WRITE_ALIGNED(T, Word, to, chunk) FOR_WORDS(w, T, Word) ((global Word*)(to))[w] = chunk.words[w];

#if NATIVE_CPU

// Views 16 elements of a chunk as one vector.
#define FOR_LANES(j) UNROLL for (uint j = 0; j < CHUNK; j += 16)
#define GET_LANES(T, from) ({ T##16 got; __builtin_memcpy(&got, from, sizeof(got)); got; })
#define PUT_LANES(T, to, lanes) { const T##16 put = lanes; __builtin_memcpy(to, &put, sizeof(put)); }
#define COPY_CHUNK(T, to, from) __builtin_memcpy(to, from, CHUNK * sizeof(T));

// A CPU moves a vector at any address, once the compiler knows that it may be misaligned.
#define READ_UNALIGNED(T, Word, chunk, from) {                                     \
    typedef Word __attribute__((aligned(1))) loose;                                \
    FOR_WORDS(w, T, Word) chunk.words[w] = ((global const loose*)(from))[w];       \
  }
#define WRITE_UNALIGNED(T, Word, to, chunk) {                                      \
    typedef Word __attribute__((aligned(1))) loose;                                \
    FOR_WORDS(w, T, Word) ((global loose*)(to))[w] = chunk.words[w];               \
  }
#define WRITE_STREAMED(T, Word, to, chunk)                                         \
  FOR_WORDS(w, T, Word) __builtin_nontemporal_store(chunk.words[w], (global Word*)(to) + w);
// Into the second-level cache. An address past the buffer's end is harmless.
#define PREFETCH_CHUNK(T, from)                                                    \
  UNROLL for (uint byte = 0; byte < CHUNK * sizeof(T); byte += 64) {               \
    __builtin_prefetch((const void*)((size_t)(from) + byte), 0, 2);                \
  }

#else

#define COPY_CHUNK(T, to, from) FOR_CHUNK(j) to[j] = from[j];
#define READ_ELEMENTS(chunk, from) FOR_CHUNK(j) chunk.at[j] = (from)[j];
#define WRITE_UNALIGNED(T, Word, to, chunk) FOR_CHUNK(j) (to)[j] = chunk.at[j];
#define PREFETCH_CHUNK(T, from)

#if PTX
INLINE uint shuffle_word(uint word, uint lane) {
  asm volatile("shfl.sync.idx.b32 %0, %0, %1, 31, -1;" : "+r"(word) : "r"(lane));
  return word;
}

// If a chunk has several words, each store of a warp would leave gaps, at half of memory's speed.
// So the lanes trade words until each store is contiguous.
INLINE void write_transposed(global uint4* to, const uint* parts, const uint words) {
  const uint lane = ITEM % 32;
  UNROLL for (uint store = 0; store < words; ++store) {
    const uint place = store * 32 + lane;
    uint word[4] = {0};
    UNROLL for (uint part = 0; part < 4 * words; ++part) {
      const uint offered = shuffle_word(parts[part], place / words);
      if (part / 4 == place % words) word[part % 4] = offered;
    }
    (to - lane * words)[place] = (uint4)(word[0], word[1], word[2], word[3]);
  }
}

#define WRITE_STREAMED(T, Word, to, chunk)                                         \
  if (GROUP_SIZE >= 32 && sizeof(Word) == 16 && WORDS(T, Word) > 1 && WORDS(T, Word) <= 8) { \
    write_transposed((global uint4*)(to), (const uint*)chunk.words, WORDS(T, Word)); \
  } else {                                                                         \
    WRITE_ALIGNED(T, Word, to, chunk)                                              \
  }

// Single bytes would load at a third of memory's speed. So load the 32-bit words around them,
// and shift. Every word holds a wanted byte, so none can fault.
#define READ_UNALIGNED(T, Word, chunk, from)                                       \
  if (sizeof(T) < 4 && sizeof(chunk) % 4 == 0) {                                   \
    const uint skew = (size_t)(from) % 4, count = sizeof(chunk) / 4;               \
    global const uint* around = (global const uint*)((global const uchar*)(from) - skew); \
    union { T at[CHUNK]; uint words[sizeof(chunk) / 4 + 1]; } loaded;              \
    UNROLL for (uint w = 0; w < count; ++w) loaded.words[w] = around[w];           \
    loaded.words[count] = around[skew != 0 ? count : 0];                           \
    UNROLL for (uint w = 0; w < count; ++w) {                                      \
      loaded.words[w] = upsample(loaded.words[w + 1], loaded.words[w]) >> 8 * skew; \
    }                                                                              \
    READ_ELEMENTS(chunk, loaded.at)                                                \
  } else {                                                                         \
    READ_ELEMENTS(chunk, from)                                                     \
  }
#else
#define READ_UNALIGNED(T, Word, chunk, from) READ_ELEMENTS(chunk, from)
#define WRITE_STREAMED WRITE_ALIGNED
#endif

#endif

#define READ_CHUNK(T, Word, values, from, mode) {                                  \
    CHUNK_UNION(T, Word) chunk;                                                    \
    if (mode == ALIGNED) {                                                         \
      FOR_WORDS(w, T, Word) chunk.words[w] = ((global const Word*)(from))[w];      \
    } else {                                                                       \
      READ_UNALIGNED(T, Word, chunk, from)                                         \
    }                                                                              \
    COPY_CHUNK(T, values, chunk.at)                                                \
  }

#define WRITE_CHUNK(T, Word, to, values, mode) {                                   \
    CHUNK_UNION(T, Word) chunk;                                                    \
    COPY_CHUNK(T, chunk.at, values)                                                \
    if (mode == ALIGNED) {                                                         \
      WRITE_ALIGNED(T, Word, to, chunk)                                            \
    } else if (mode == STREAMED) {                                                 \
      WRITE_STREAMED(T, Word, to, chunk)                                           \
    } else {                                                                       \
      WRITE_UNALIGNED(T, Word, to, chunk)                                          \
    }                                                                              \
  }
)CL"};

}  // namespace upsweep::detail::kernels
