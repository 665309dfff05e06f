// Under the CPU policy, slabs that are narrower than a band are copied to the cache a piece at a
// time, and walked there.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file lines_narrow{"lines_narrow.hpp", __LINE__, R"CL(
#define STRANDS 4  // lines that are walked at once, since each step waits for the last
#define FOR_STRANDS(s) UNROLL for (uint s = 0; s < STRANDS; ++s)

INLINE void copy_in(const env_t* env, const plan_t* plan, local room_t* room, ulong from,
                    uint count, ulong ahead) {
  const block_t piece = {.columns = count};
  for (uint band = 0; count >= CHUNK && band < BAND_COUNT(piece); ++band) {
    const uint at = BAND_START(piece, band);
    input_prefetch(env, from + at + ahead);
    const band_t next = load_band(env, plan, from + at, 0);
    COPY_CHUNK(input_t, (room->values + at), next.values)
#if SEGMENTED
    COPY_CHUNK(uchar, (room->heads + at), next.tags)
#endif
  }
  for (uint at = 0; count < CHUNK && at < count; ++at) {
    room->values[at] = input_at(env, from + at);
    if (SEGMENTED) room->heads[at] = head_at(env, plan, from + at);
  }
}

INLINE void copy_out(const env_t* env, const plan_t* plan, local room_t* room, ulong from,
                     uint count) {
#if SCANS
  put_values(env, plan, room->values, from, count, false);
#else
  uint at = 0;
#if !PLACED
  for (; at + CHUNK <= count; at += CHUNK) {
    acc_t results[CHUNK];
    FOR_CHUNK(j) results[j] = seed(env, room->results[at + j]);
    output_put_chunk(env, from + at, UNALIGNED, results);
  }
#endif
  for (; at < count; ++at) put_result(env, from + at, room->results[at]);
#endif
}

// Walks STRANDS lines of the piece, from the cells `starts`, and leaves their `totals`.
INLINE void walk_strands(const env_t* env, local room_t* room, const uint* starts, uint step,
                         uint rows, const bool writes, const bool has_before,
                         const partial_t* before, partial_t* totals) {
  partial_t next[STRANDS], through[STRANDS];
#define STEP(is_first, row, at)                                                             \
  FOR_STRANDS(s) {                                                                          \
    next[s] = total_of(room->values[starts[s] + at], SEGMENTED && room->heads[starts[s] + at], row); \
    totals[s] = is_first ? next[s] : join(env, totals[s], next[s]);                         \
  }                                                                                         \
  WRITE_STEP(is_first, at)
#if SCANS
#define WRITE_STEP(is_first, at)                                                            \
  FOR_STRANDS(s) if (writes) {                                                              \
    const partial_t previous = !is_first ? through[s] : has_before ? before[s] : next[s];   \
    through[s] = has_before ? join(env, before[s], totals[s]) : totals[s];                  \
    room->values[starts[s] + at] =                                                          \
        scanned(env, (is_first && !has_before) || HAS_HEAD(next[s]), previous, through[s]); \
  }
#else
#define WRITE_STEP(is_first, at)
#endif
  STEP(true, 0, 0)
  for (size_t row = 1, at = step; row < rows; ++row, at += step) { STEP(false, row, at) }
}

#if !SCANS && defined(HAS_combine16)
// Folds each `F` of `count` neighbours into one.
#define PICK(F, k)                                                                              \
  __builtin_shufflevector(all, all, k, F + k, 2 * F + k, 3 * F + k, 4 * F + k, 5 * F + k,       \
                          6 * F + k, 7 * F + k, 8 * F + k, 9 * F + k, 10 * F + k, 11 * F + k,   \
                          12 * F + k, 13 * F + k, 14 * F + k, 15 * F + k)
#define FOLD_NEIGHBOURS(F, count, to)                                                           \
  for (uint at = 0; at * F < count; at += CHUNK) {                                              \
    typedef acc_t __attribute__((ext_vector_type(16 * F))) several;                             \
    several all;                                                                                \
    __builtin_memcpy(&all, room->values + at * F, F * sizeof(lanes_t));                         \
    const lanes_t pairs = combine16(env, PICK(F, 0), PICK(F, 1));                               \
    PUT_LANES(acc_t, to + at, F == 2 ? pairs : combine16(env, pairs, PICK(F, F - 1)))           \
  }

// Divides contiguous lines by 2 and by 3, and returns their length. At 1, they are the results.
INLINE uint shorten_lines(const env_t* env, local room_t* room, uint lines, uint length) {
  for (; length % 2 == 0; length /= 2) {
    FOLD_NEIGHBOURS(2, lines * length, (length == 2 ? room->results : room->values))
  }
  for (; length % 3 == 0; length /= 3) {
    FOLD_NEIGHBOURS(3, lines * length, (length == 3 ? room->results : room->values))
  }
  return length;
}
#else
INLINE uint shorten_lines(const env_t* env, local room_t* room, uint lines, uint length) {
  return length;
}
#endif

// Finishes narrow slabs, of which a piece holds one or more.
INLINE void walk_small_slabs(const env_t* env, const plan_t* plan, local room_t* room,
                             const job_t* job) {
  const uint width = plan->width, rows = plan->length, size = rows * width;
  const uint fit = max(PIECE / size, (uint)STRANDS);
  const uint most = fit >= CHUNK ? fit / CHUNK * CHUNK : fit / STRANDS * STRANDS;
  for (uint done = 0; done < job->slabs; done += most) {
    const uint slabs = min(job->slabs - done, most);
    const ulong first = job->slab + done;
    copy_in(env, plan, room, first * size, slabs * size, PREFETCH_DISTANCE(input_t));
    const uint left = width == 1 ? shorten_lines(env, room, slabs, rows) : rows;
    for (uint column = 0; column < width && (left > 1 || rows == 1); ++column) {
      for (uint slab = 0; slab < slabs; slab += STRANDS) {
        uint starts[STRANDS];
        partial_t totals[STRANDS];
        FOR_STRANDS(s) starts[s] = min(slab + s, slabs - 1) * left * width + column;
        walk_strands(env, room, starts, width, left, SCANS, false, totals, totals);
        FOR_STRANDS(s) if (!SCANS) {
          room->results[min(slab + s, slabs - 1) * width + column] = totals[s].value;
        }
      }
    }
    copy_out(env, plan, room, first * (SCANS ? size : width), slabs * (SCANS ? size : width));
  }
}

// If order does not matter, several narrow rows make a wide one. Returns the first row that is left.
INLINE ulong walk_widened(const env_t* env, const plan_t* plan, local room_t* room,
                          const job_t* job, ulong slab) {
  const uint width = plan->width, fused = plan->fused_rows;
  ulong row = job->from;
  while (COMMUTATIVE && !SEGMENTED && fused > 0 && job->to - row >= 2 * fused) {
    const block_t block = {position_of(plan, slab, row, 0), fused * width,
                           min((job->to - row) / fused, (ulong)BLOCK_ROWS), fused * width,
                           PREFETCH_DISTANCE(input_t)};
    fold_block(env, plan, room, block);
    for (uint column = 0; column < width; ++column) {
      partial_t total;
      for (uint k = 0, at = column; k < fused; ++k, at += width) {
        partial_t next = TOTAL_IN(room->bands[at / CHUNK], at % CHUNK);
#if PLACED
        next.value.place = next.value.place * fused + k;
        total = k == 0 ? next : next.value.place < total.value.place ? join(env, next, total)
                                                                     : join(env, total, next);
#else
        total = k == 0 ? next : join(env, total, next);
#endif
      }
      room->running[column] =
          running_add(env, room->running[column], row == job->from, moved(total, row));
    }
    row += block.rows * fused;
  }
  return row;
}

#if SCANS && HAS_VECTORS && !SEGMENTED
// Scans the piece into the results. A vector takes as many whole rows as fit; each lane folds that
// many rows up to its own, and adds them to the same lane of the vector before.
INLINE void scan_windows(const env_t* env, local room_t* room, uint width, uint count,
                         bool continues) {
  const uint step = CHUNK / width * width;
  lanes_union_t before, own;
  for (uint lane = 0; continues && lane < CHUNK; ++lane) {
    before.at[lane] = lane < width ? seed(env, carry_value(room->running[lane].carry))
                                   : before.at[lane - width];
  }
#if EXCLUSIVE
  if (!continues) before.lanes = (lanes_t)initial(env);
  PUT_LANES(acc_t, room->results, before.lanes)
#endif
  uint at = 0;
  for (; at < count; at += step) {
    local const acc_t* first = room->values + at;
    lanes_t window = GET_LANES(acc_t, first);
    for (uint back = width; back < step; back += width) {
      const lanes_t wider = combine16(env, GET_LANES(acc_t, first - back), window);
      window = at > 0 ? wider : LANE_NUMBERS >= (mask_t)back ? wider : window;
    }
    own.lanes = at > 0 ? combine16(env, own.lanes, window) : window;
    PUT_LANES(acc_t, room->results + at + (EXCLUSIVE ? width : 0),
              continues || EXCLUSIVE ? combine16(env, before.lanes, own.lanes) : own.lanes)
  }
  const lanes_union_t totals = {own.lanes};
  for (uint column = 0; column < width; ++column) {
    room->running[column] =
        running_add(env, room->running[column], !continues,
                    partial_of(totals.at[count + step - at - width + column], false));
  }
}
#endif

// As `walk_wide`.
INLINE void walk_narrow(const env_t* env, const plan_t* plan, local room_t* room, const job_t* job,
                        ulong slab, bool writes, bool continues) {
  const uint width = plan->width;
  const uint fit = PIECE / width, most = fit >= CHUNK ? fit / CHUNK * CHUNK : fit;
  ulong row = writes ? job->from : walk_widened(env, plan, room, job, slab);
  for (continues |= row > job->from; row < job->to; row += most, continues = true) {
    const uint rows = min(job->to - row, (ulong)most);
    const ulong from = position_of(plan, slab, row, 0);
    copy_in(env, plan, room, from, rows * width,
            writes && is_cached(plan) ? plan->ahead : PREFETCH_DISTANCE(input_t));
#if SCANS && HAS_VECTORS && !SEGMENTED
    scan_windows(env, room, width, rows * width, continues);
    if (writes) put_values(env, plan, room->results, from, rows * width, false);
#else
    for (uint column = 0; column < width; column += STRANDS) {
      uint starts[STRANDS];
      partial_t before[STRANDS], totals[STRANDS];
      FOR_STRANDS(s) starts[s] = min(column + s, width - 1);
      if (SCANS && writes && continues) {
        FOR_STRANDS(s) before[s] = running_total(room->running[starts[s]]);
        walk_strands(env, room, starts, width, rows, true, true, before, totals);
      } else {
        walk_strands(env, room, starts, width, rows, SCANS && writes, false, totals, totals);
      }
      FOR_STRANDS(s) if (column + s < width) {
        room->running[column + s] =
            running_add(env, room->running[column + s], !continues, moved(totals[s], row));
      }
    }
    if (SCANS && writes) copy_out(env, plan, room, from, rows * width);
#endif
  }
}
)CL"};

}  // namespace upsweep::detail::kernels
