// The parts of memory.hpp in plain OpenCL C, and their faster forms on NVIDIA.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file memory_gpu{"memory_gpu.hpp", __LINE__, R"CL(
#define ON_ENTRY 0
#define SHARED_CODE INLINE
#define COPY_CHUNK(T, to, from) FOR_CHUNK(j) to[j] = from[j];
#define READ_ELEMENTS(chunk, from) FOR_CHUNK(j) chunk.at[j] = (from)[j];
#define WRITE_UNALIGNED(T, Word, to, chunk) FOR_CHUNK(j) (to)[j] = chunk.at[j];

INLINE bool any_flag(const uchar* flags) {
  uchar any = 0;
  FOR_CHUNK(j) any |= flags[j];
  return any != 0;
}

// Other groups see what came before this ahead of what follows it. `mem_fence` promises that only
// within the group, so this is for devices whose groups can wait for each other.
INLINE void order_memory() {
#if PTX
  asm volatile("fence.acq_rel.gpu;" ::: "memory");
#else
  mem_fence(CLK_GLOBAL_MEM_FENCE);
#endif
}

#if PTX
#define PREFETCH_CHUNK(T, from) asm volatile("prefetch.global.L2 [%0];" :: "l"(from));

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
    MAY_ALIAS(uint, any_uint)                                                      \
    global const any_uint* around = (global const any_uint*)((global const uchar*)(from) - skew); \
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
#define PREFETCH_CHUNK(T, from)
#endif
)CL"};

}  // namespace upsweep::detail::kernels
