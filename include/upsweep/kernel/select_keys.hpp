// What the steps of a selection share: the plan, and the keys of a tile.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file select_total{"select_keys.hpp", __LINE__, R"CL(
typedef struct { count_t below, equal; } partial_t, carry_t;
INLINE partial_t join(const env_t* env, partial_t a, partial_t b) {
  return (partial_t){a.below + b.below, a.equal + b.equal};
}
)CL"};

inline constexpr kernel_file select_keys{"select_keys.hpp", __LINE__, R"CL(
#define BINS (1u << DIGIT_BITS)
#define HELD (ROWS * CHUNK)  // keys of a tile, by each work-item
#define FOR_SHARED(i, count) for (uint i = ITEM; i < (count); i += GROUP_SIZE)

// A mask has a bit for each held key. PoCL makes vectors of loops, but not of unrolled code.
#if SERIAL
typedef ulong mask_t;
#define FOR_HELD(e) ROLLED for (long e = 0; e < HELD; ++e)
#define OFFSET_OF(e) (e)
#define FOR_SET(e, mask) \
  for (mask_t left = mask, e; e = 63 - clz(left & -left), left != 0; left &= left - 1)
#else
typedef uint mask_t;
#define FOR_HELD(e) UNROLL for (uint e = 0; e < HELD; ++e)
#define OFFSET_OF(e) (int)((e) / CHUNK * GROUP_SIZE * CHUNK + (e) % CHUNK)  // from the item's first
#define FOR_SET(e, mask) FOR_HELD(e) if (BIT(mask, e))
#endif

// The keys before `end`, of those that start at `start`.
INLINE mask_t mask_before(ulong end, ulong start) {
  return end <= start ? 0 : ~(mask_t)0 >> (8 * sizeof(mask_t) - min(end - start, (ulong)HELD));
}

// As `select_plan` on the host.
typedef struct {
  ulong n, count, k, front, span, spare;
  ulong keys, blocks, positions, holes, totals, parts;
} plan_t;
#define REGION(T, offset) ((offset) != 0 ? (global T*)(scratch + (offset)) : (global T*)0)

typedef struct {
  exchange_t exchange;
  bits_t of_chunks[GROUP_SIZE * ROWS + TILE / BLOCK];
  count_t ranks[GROUP_SIZE];
  mask_t chosen[GROUP_SIZE];
  uint counts[BINS + 1], seen[4], digits[PASSES], collected;
} room_t;

// A group's keys: `stored` ones, or else those of the input, or of the listed `blocks` of it.
typedef struct {
  global const bits_t* stored;
  global const count_t* blocks;  // the list runs backwards from here
  ulong from, to;
  ulong last_listed, last_block;
} source_t;

INLINE ulong position_of(const source_t* source, ulong i) {
  if (!source->blocks) return i;
  // The last of the list is the only one that can be the input's last block, which may be short.
  const ulong most = source->last_block - (i / BLOCK != source->last_listed);
  return min((ulong)source->blocks[-(long)(i / BLOCK)], most) * BLOCK + i % BLOCK;
}

INLINE source_t source_of(global uchar* scratch, const plan_t* plan) {
  source_t source = {REGION(bits_t, plan->keys), REGION(count_t, plan->blocks)};
  source.last_listed = plan->count / BLOCK - 1;
  source.last_block = (plan->n - 1) / BLOCK;
  if (source.blocks) source.blocks += source.last_listed;
  const ulong excess = sub_sat(position_of(&source, plan->count - 1) + 1, plan->n);
  source.from = get_group_id(0) * plan->span;
  source.to = min(source.from + plan->span, plan->count - excess);
  return source;
}

// How far the tile's keys go past this item's first.
INLINE int room_in(const source_t* source, ulong from) {
  return (int)min(source->to - from, (ulong)TILE) - (int)(ITEM * CHUNK);
}

// Past the source's end, the last key repeats.
#if SERIAL

INLINE void load_keys(const env_t* env, const source_t* source, ulong from, bits_t* keys) {
  const long count = room_in(source, from), start = position_of(source, from);
  if (source->stored) {
    ROLLED for (long e = 0; e < count; ++e) keys[e] = source->stored[start + e];
  } else {
    FOR_ROWS(row) input_prefetch(env, start + row * CHUNK + PREFETCH_DISTANCE(input_t));
    ROLLED for (long e = 0; e < count; ++e) {
      keys[e] = bits_of(env, input_at(env, start + e));
    }
  }
  for (long e = count; e < HELD; ++e) keys[e] = keys[count - 1];
}

#else

INLINE void load_rows(const env_t* env, const source_t* source, ulong from, int mode,
                      bits_t* keys) {
  const ulong last = position_of(source, source->to - 1);
  ulong starts[ROWS];
  input_t items[ROWS][CHUNK];
  FOR_ROWS(row) {
    const ulong i = from + CHUNK_OF(row) * CHUNK;
    starts[row] = position_of(source, mode == GUARDED ? min(i, source->to - 1) : i);
  }
  FOR_ROWS(row) LOAD(input, items[row], starts[row], mode)
  FOR_HELD(e) keys[e] = bits_of(env, items[e / CHUNK][e % CHUNK]);
}

INLINE void load_keys(const env_t* env, const source_t* source, ulong from, bits_t* keys) {
  const ulong last = source->to - 1;
  if (source->stored) {
    global const bits_t* own = source->stored + from + ITEM * CHUNK;
    const int room = room_in(source, from);
    const bits_t repeated = source->stored[last];
    FOR_HELD(e) keys[e] = OFFSET_OF(e) < room ? own[OFFSET_OF(e)] : repeated;
  } else {
#define KEYS(mode) load_rows(env, source, from, mode, keys)
    IN_BEST_MODE(KEYS, input_aligned(env, 0));
  }
}

#endif

// The keys that are `below` the bound, or else equal to it but for the `ignored` bits.
INLINE mask_t mask_of(const bits_t* keys, const bool below, bits_t bound, bits_t ignored) {
  mask_t mask = 0;
#ifdef COMPRESS
  FOR_ROWS(row) {
    typedef LANES(bits_t) lanes_t;
    const lanes_t lanes = GET_LANES(bits_t, keys + row * CHUNK);
    const char16 flags = convert_char16(below ? lanes < bound : (lanes & ~ignored) == bound);
    mask |= (mask_t)flag_bits((const uchar*)&flags) << row * CHUNK;
  }
#else
  FOR_HELD(e) mask |= (mask_t)(below ? keys[e] < bound : (keys[e] & ~ignored) == bound) << e;
#endif
  return mask;
}

// By halves, since Intel's CPU compiler makes illegal instructions of `min(~a, ~b)` in 64 bits.
INLINE bits_t lesser(bits_t a, bits_t b) {
  const uint high_a = (ulong)a >> 32, high_b = (ulong)b >> 32;
  return (high_a != high_b ? high_a < high_b : (uint)a < (uint)b) ? a : b;
}

// Blocks that reach into the front get the least key of all, so that they are chosen.
INLINE void find_minima(const env_t* env, global uchar* scratch, const plan_t* plan,
                        local room_t* room) {
  const source_t source = source_of(scratch, plan);
  global bits_t* minima = REGION(bits_t, plan->positions);
  for (ulong from = source.from; from < source.to; from += TILE) {
    bits_t keys[HELD];
    load_keys(env, &source, from, keys);
#if SERIAL
    bits_t least = keys[0];
    FOR_HELD(e) least = keys[e] < least ? keys[e] : least;
    minima[from / BLOCK] = from < plan->front ? 0 : least;
#else
    const uint chunks = BLOCK / CHUNK;  // and a gap, so that blocks start in different banks
    FOR_ROWS(row) {
      bits_t least = keys[row * CHUNK];
      FOR_CHUNK(j) least = lesser(least, keys[row * CHUNK + j]);
      room->of_chunks[CHUNK_OF(row) + CHUNK_OF(row) / chunks] = least;
    }
    sync_group();
    FOR_SHARED(block, TILE / BLOCK) {
      local const bits_t* own = room->of_chunks + block * (chunks + 1);
      bits_t least = own[0];
      for (uint c = 1; c < chunks; ++c) least = lesser(least, own[c]);
      const ulong start = from + block * BLOCK;
      if (start < source.to) minima[start / BLOCK] = start < plan->front ? 0 : least;
    }
    sync_group();
#endif
  }
}
)CL"};

}  // namespace upsweep::detail::kernels
