// Tells a tile how many items of each digit the tiles before it have. Each posts a word per digit:
// a count, and a state in the two lowest bits. The states move on with each pass, so that what the
// last one completed is what this one waits for, and nothing is cleared in between.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file radix_posts{"radix_posts.hpp", __LINE__, R"CL(
#define OWN_COUNT 1
#define COUNT_SO_FAR 2
#define LOOK 8  // the posts that are asked for at once

#if PTX
INLINE uint load_count(global uint* at) {
  uint word;
  asm volatile("ld.relaxed.gpu.global.u32 %0, [%1];" : "=r"(word) : "l"(at));
  return word;
}
INLINE void store_count(global uint* at, uint word) {
  asm volatile("st.relaxed.gpu.global.u32 [%0], %1;" :: "l"(at), "r"(word));
}

// With these, one launch can take several passes. Only groups that are running hold tiles.
INLINE void report_tiles(global uint* done, uint tiles) {
  asm volatile("red.release.gpu.global.add.u32 [%0], %1;" :: "l"(done), "r"(tiles) : "memory");
}
INLINE void await_tiles(global uint* done, uint tiles) {
  while (load_count(done) < tiles) {}
  order_memory();
}
#else
INLINE uint load_count(global uint* at) { return *(volatile global uint*)at; }
INLINE void store_count(global uint* at, uint word) { *(volatile global uint*)at = word; }
INLINE void report_tiles(global uint* done, uint tiles) {}
INLINE void await_tiles(global uint* done, uint tiles) {}
#endif

#if POST_BYTES == 8
typedef ulong post_t;
#define load_post load_word
#define store_post store_word
#else
typedef uint post_t;
#define load_post load_count
#define store_post store_count
#endif

INLINE void post_count(global post_t* column, uint pass, uint tile, uint count, uint state) {
  store_post(column + tile * RADIX, (post_t)count << 2 | (2 * pass + state) % 4);
}

INLINE uint count_before(global post_t* column, uint pass, uint tile) {
  uint sum = 0;
  while (tile > 0) {
    post_t words[LOOK];
    UNROLL for (uint k = 0; k < LOOK; ++k) {
      words[k] = load_post(column + sub_sat(tile, k + 1) * RADIX);
    }
    UNROLL for (uint k = 0; k < LOOK; ++k) {
      const uint state = (words[k] - 2 * pass) % 4;
      if (state == 0 || tile == 0) break;
      sum += words[k] >> 2;
      tile = state == COUNT_SO_FAR ? 0 : tile - 1;
    }
  }
  return sum;
}
)CL"};

}  // namespace upsweep::detail::kernels
