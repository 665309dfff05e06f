// Moves a chunk, CHUNK consecutive elements, between a buffer and registers.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file memory{"memory.hpp", __LINE__, R"CL(
#define UNROLL _Pragma("unroll")
#define ROLLED _Pragma("nounroll")
#define FOR_CHUNK(j) UNROLL for (uint j = 0; j < CHUNK; ++j)
#define FOR_ROWS(row) UNROLL for (uint row = 0; row < ROWS; ++row)
#define TILE (GROUP_SIZE * ROWS * CHUNK)
#define ITEM (GROUP_SIZE > 1 ? (uint)get_local_id(0) : 0)
#define PREFETCH_DISTANCE(T) (8192 / sizeof(T))  // for a CPU that reads in order
#define ELEMENTS_FROM(buffer, first) (buffer + first)
#define BIT(bits, j) (((bits) >> (j) & 1) != 0)

// A GPU's tile is ROWS rows of GROUP_SIZE chunks, and each item holds one chunk of every row, so
// that neighbours touch neighbouring memory.
#define CHUNK_OF(row) ((row) * GROUP_SIZE + ITEM)
#define BITS_OF(bits, row) ((uint)((bits) >> (row) * CHUNK) & ((1u << CHUNK) - 1))

// Two members of a struct. NVIDIA's compiler can lose a store to one that lies beside padding, so
// there the padding is made of members too.
#if NVIDIA
#define GAP(after, next_type) (-(after) % __alignof__(next_type))
#define MEMBERS(A, a, B, b)                                                        \
  A a; uchar gap_[GAP(sizeof(A), B)];                                              \
  B b; uchar end_[GAP(sizeof(A) + GAP(sizeof(A), B) + sizeof(B), A)];
#else
#define MEMBERS(A, a, B, b) A a; B b;
#endif

INLINE void sync_group() {
  if (GROUP_SIZE > 1) barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

// Starts a kernel that must not repeat a step. PoCL 7.1 adds barriers to loops that all items take,
// and in a group of one it may run the code after them twice. It cannot tell that all pass this.
#define RUN_ONCE if (GROUP_SIZE == 1 && get_local_id(0) != 0) return;

// How a chunk moves. Kernels branch on this around a whole tile, never around one load, so that
// a tile's loads are all in flight at once.
#define ALIGNED 0    // as whole words
#define UNALIGNED 1  // from any address
#define STREAMED 2   // as whole words of a whole tile: past a CPU's cache, or by a GPU's whole warp
#define GUARDED 3    // element by element, because the range may end inside the chunk

#define IS_ALIGNED(Word, address) ((size_t)(address) % sizeof(Word) == 0)
#define WORDS(T, Word) (uint)(CHUNK * sizeof(T) / sizeof(Word))
#define FOR_WORDS(w, T, Word) UNROLL for (uint w = 0; w < WORDS(T, Word); ++w)
#define CHUNK_UNION(T, Word) union { T at[CHUNK]; Word words[WORDS(T, Word)]; }
// Otherwise a compiler may take it that a word and an element are never the same memory.
#define MAY_ALIAS(Word, name) typedef Word __attribute__((may_alias)) name;
#define WRITE_ALIGNED(T, Word, to, chunk) \
  FOR_WORDS(w, T, Word) ((global Word*)(to))[w] = chunk.words[w];

#define READ_CHUNK(T, Word, values, from, mode) {                                  \
    MAY_ALIAS(Word, any_word)                                                      \
    CHUNK_UNION(T, Word) chunk;                                                    \
    if (mode == ALIGNED) {                                                         \
      FOR_WORDS(w, T, Word) chunk.words[w] = ((global const any_word*)(from))[w];  \
    } else {                                                                       \
      READ_UNALIGNED(T, any_word, chunk, from)                                     \
    }                                                                              \
    COPY_CHUNK(T, values, chunk.at)                                                \
  }

// Past `last`, a GUARDED chunk repeats the last element.
#define LOAD(range, values, i, mode)                                               \
  if (mode == GUARDED) {                                                           \
    const ulong start = min((ulong)(i), last);                                     \
    const uint most = min(last - start, (ulong)CHUNK);                             \
    FOR_CHUNK(j) (values)[j] = range##_at(env, start + min(j, most));              \
  } else {                                                                         \
    range##_chunk(env, i, mode, values);                                           \
  }

// Calls `load`, a macro of the mode, for the tile at `from` of a range that ends at `last`.
#define IN_BEST_MODE(load, is_aligned) \
  (last - from < TILE - 1 ? load(GUARDED) : (is_aligned) ? load(ALIGNED) : load(UNALIGNED))

#define WRITE_CHUNK(T, Word, to, values, mode) {                                   \
    MAY_ALIAS(Word, any_word)                                                      \
    CHUNK_UNION(T, Word) chunk;                                                    \
    COPY_CHUNK(T, chunk.at, values)                                                \
    if (mode == ALIGNED) {                                                         \
      WRITE_ALIGNED(T, any_word, to, chunk)                                        \
    } else if (mode == STREAMED) {                                                 \
      WRITE_STREAMED(T, any_word, to, chunk)                                       \
    } else {                                                                       \
      WRITE_UNALIGNED(T, any_word, to, chunk)                                      \
    }                                                                              \
  }
)CL"};

}  // namespace upsweep::detail::kernels
