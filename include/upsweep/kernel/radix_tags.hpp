// Sorts a bucket's 32-bit tags, which spread evenly. They are dealt into about as many bins, and a
// few rounds of swapping neighbours then sort all the bins at once.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file radix_tags{"radix_tags.hpp", __LINE__, R"CL(
#define BINS (GROUP_SIZE * BINS_EACH)
#define ROUNDS 8  // a work-item finishes STRETCH tags, and needs this many more on each side

typedef struct {
  uint4 words[(TILE + STRETCH + 2 * ROUNDS) / 4 + 1];
  uint next[BINS];
  exchange_t exchange;
  uint fullest;
} tags_t;

#define TAGS(tags) ((local uint*)(tags)->words + ROUNDS)

INLINE void clear_bins(local tags_t* tags, uint count) {
  UNROLL for (uint k = 0; k < BINS_EACH; ++k) (tags->next + ITEM)[k * GROUP_SIZE] = 0;
  if (ITEM == 0) tags->fullest = 0;
  for (uint k = ITEM; k < STRETCH + ROUNDS; k += GROUP_SIZE) {
    TAGS(tags)[count + k] = UINT_MAX;
    if (k < ROUNDS) (TAGS(tags) - ROUNDS)[k] = 0;
  }
}

INLINE local uint* bin_at(local tags_t* tags, uint place) {
  return &tags->next[mul_hi(place, (uint)BINS)];
}

// Turns the bins' counts into their starts.
INLINE void lay_bins_out(const env_t* env, local tags_t* tags) {
  local uint* own = tags->next + ITEM * BINS_EACH;
  uint counts[BINS_EACH], total = 0, fullest = 0;
  UNROLL for (uint k = 0; k < BINS_EACH; ++k) {
    total += counts[k] = own[k];
    fullest = max(fullest, counts[k]);
  }
  if (fullest > ROUNDS) atomic_max(&tags->fullest, fullest);
  uint start = sum_before(env, &tags->exchange, total);
  UNROLL for (uint k = 0; k < BINS_EACH; ++k) {
    own[k] = start;
    start += counts[k];
  }
}

// A bin is sorted after as many rounds as it has tags.
INLINE void swap_neighbours(local tags_t* tags, uint count) {
  local uint4* words = tags->words + ITEM * (STRETCH / 4);
  uint held[STRETCH + 2 * ROUNDS] = {0};
  if (ITEM * STRETCH < count) {
    UNROLL for (uint k = 0; k < STRETCH + 2 * ROUNDS; k += 4) {
      const uint4 word = words[k / 4];
      held[k] = word.x, held[k + 1] = word.y, held[k + 2] = word.z, held[k + 3] = word.w;
    }
  }
  sync_group();
  if (ITEM * STRETCH < count) {
    UNROLL for (uint round = 0; round < ROUNDS; ++round) {
      UNROLL for (uint k = round; k + round + 1 < STRETCH + 2 * ROUNDS; k += 2) {
        const uint low = min(held[k], held[k + 1]);
        held[k + 1] = max(held[k], held[k + 1]);
        held[k] = low;
      }
    }
    UNROLL for (uint k = ROUNDS; k < STRETCH + ROUNDS; k += 4) {
      words[k / 4] = (uint4)(held[k], held[k + 1], held[k + 2], held[k + 3]);
    }
  }
  sync_group();
}
)CL"};

}  // namespace upsweep::detail::kernels
