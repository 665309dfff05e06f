// Lines under the CPU policy. Lines that lie side by side go through the rows together, a band at
// a time. Fewer than a band of them are copied to the cache a piece at a time, and walked there.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file lines_serial{"lines_serial.hpp", __LINE__, R"CL(
#define BANDS (2 * ROWS)  // the last strip takes the columns that are left over too
#define BLOCK_ROWS 256    // totals start afresh this often, so that rounding cannot pile up
#define PIECE min(2 * TILE, 512)
#define STRANDS 4         // lines that are walked at once, since each step waits for the last
#define FOR_STRANDS(s) UNROLL for (uint s = 0; s < STRANDS; ++s)

typedef struct {
  band_t bands[BANDS], before[SCANS ? BANDS : 1];
  running_t running[2 * TILE];
  input_t values[2 * TILE];
  uchar heads[SEGMENTED ? 2 * TILE : 1];
  acc_t results[SCANS ? 1 : 2 * TILE];
  exchange_t exchange;
} room_t;

// Rows of `columns` elements, at least CHUNK. The last band ends with them, overlapping the others.
typedef struct {
  ulong origin, pitch;
  uint rows, columns;
  long ahead;  // how far on lies what to prefetch
} block_t;

#define BAND_START(block, band) min((band) * CHUNK, (block).columns - CHUNK)
#define BAND_COUNT(block) (((block).columns + CHUNK - 1) / CHUNK)
#define FOR_BANDS(band, block) for (uint band = 0; band < BAND_COUNT(block); ++band)

INLINE partial_t column_total(local room_t* room, block_t block, uint column) {
  const uint band = column / CHUNK;
  return TOTAL_IN(room->bands[band], column - BAND_START(block, band));
}

INLINE void fold_block(const env_t* env, const plan_t* plan, local room_t* room, block_t block) {
  for (uint row = 0; row < block.rows; ++row) {
    FOR_BANDS(band, block) {
      const ulong i = block.origin + row * block.pitch + BAND_START(block, band);
      input_prefetch(env, i + block.ahead);
      const band_t next = load_band(env, plan, i, row);
      room->bands[band] = row == 0 ? next : join_bands(env, room->bands[band], next);
    }
  }
}

#if SCANS
INLINE void put_chunk(const env_t* env, const plan_t* plan, ulong i, const acc_t* results) {
  if (NATIVE_CPU && plan->streams && output_aligned(env, i)) {
    output_put_chunk(env, i, STREAMED, results);
  } else {
    output_put_chunk(env, i, UNALIGNED, results);
  }
}

INLINE void scan_block(const env_t* env, const plan_t* plan, local room_t* room, block_t block,
                       bool has_before) {
  for (uint band = 0; has_before && band < BAND_COUNT(block); ++band) {
    for (uint j = 0; j < CHUNK; ++j) {
      const partial_t total = running_total(room->running[BAND_START(block, band) + j]);
      SET_TOTAL(room->before[band], j, total);
    }
  }
  for (uint row = 0; row < block.rows; ++row) {
    const ulong from = block.origin + row * block.pitch;
    // In place, the band before the last one overwrites some of it.
    const band_t last = load_band(env, plan, from + block.columns - CHUNK, 0);
    FOR_BANDS(band, block) {
      const ulong i = from + BAND_START(block, band);
      input_prefetch(env, i + block.ahead);
      const band_t next = band + 1 == BAND_COUNT(block) ? last : load_band(env, plan, i, 0);
      band_t previous = row == 0 ? next : room->bands[band];
      band_t through = row == 0 ? next : join_bands(env, previous, next);
      room->bands[band] = through;
      if (has_before) {
        const band_t before = room->before[band];
        previous = row == 0 ? before : join_bands(env, before, previous);
        through = join_bands(env, before, through);
      }
      const band_t results = scanned_band(env, row == 0 && !has_before, next, previous, through);
      put_chunk(env, plan, i, results.values);
    }
  }
}
#else
// The results of whole lines.
INLINE void put_bands(const env_t* env, local room_t* room, block_t block, ulong line) {
#if defined(HAS_combine16)
  FOR_BANDS(band, block) {
    band_t totals = room->bands[band];
#if HAS_INITIAL
    PUT_LANES(acc_t, totals.values, combine16(env, (LANES(acc_t))initial(env), VALUES(totals)))
#endif
    output_put_chunk(env, line + BAND_START(block, band), UNALIGNED, totals.values);
  }
#else
  for (uint column = 0; column < block.columns; ++column) {
    put_result(env, line + column, column_total(room, block, column).value);
  }
#endif
}
#endif

// Adds the job's rows of a wide slab to the running totals, of which there are some if it
// `continues`. Tells whether it wrote a reduction's results instead.
INLINE bool walk_wide(const env_t* env, const plan_t* plan, local room_t* room, const job_t* job,
                      ulong slab, bool writes, bool continues) {
  const bool is_one_block = plan->spans == 1 && plan->length <= BLOCK_ROWS;
  const uint rows_ahead = (PREFETCH_DISTANCE(input_t) + job->columns - 1) / job->columns;
  for (ulong row = job->from; row < job->to; row += BLOCK_ROWS, continues = true) {
    const block_t block = {position_of(plan, slab, row, job->column), plan->width,
                           min(job->to - row, (ulong)BLOCK_ROWS), job->columns,
                           plan->strips > 1 && plan->length < 16 ? job->columns
                                                                 : rows_ahead * plan->width};
#if SCANS
    if (writes) scan_block(env, plan, room, block, continues);
    if (writes && row + BLOCK_ROWS >= job->to) break;
#endif
    if (!writes) fold_block(env, plan, room, block);
#if !SCANS
    if (is_one_block) put_bands(env, room, block, slab * plan->width + job->column);
    if (is_one_block) return true;
#endif
    for (uint column = 0; column < block.columns; ++column) {
      room->running[column] = running_add(env, room->running[column], !continues,
                                          moved(column_total(room, block, column), row));
    }
  }
  return false;
}

INLINE void copy_in(const env_t* env, const plan_t* plan, local room_t* room, ulong from,
                    uint count) {
  const block_t piece = {.columns = count};
  for (uint band = 0; count >= CHUNK && band < BAND_COUNT(piece); ++band) {
    const uint at = BAND_START(piece, band);
    input_prefetch(env, from + at + PREFETCH_DISTANCE(input_t));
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
  uint at = 0;
#if !PLACED
  for (; at + CHUNK <= count; at += CHUNK) {
    acc_t results[CHUNK];
#if SCANS
    COPY_CHUNK(acc_t, results, (room->values + at))
    put_chunk(env, plan, from + at, results);
#else
    FOR_CHUNK(j) results[j] = seed(env, room->results[at + j]);
    output_put_chunk(env, from + at, UNALIGNED, results);
#endif
  }
#endif
#if SCANS
  for (; at < count; ++at) output_put(env, from + at, room->values[at]);
#else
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

// Finishes narrow slabs, of which a piece holds one or more.
INLINE void walk_small_slabs(const env_t* env, const plan_t* plan, local room_t* room,
                             const job_t* job) {
  const uint width = plan->width, rows = plan->length, size = rows * width;
  const uint fit = PIECE / size, most = fit >= CHUNK ? fit / CHUNK * CHUNK : fit;
  for (uint done = 0; done < job->slabs; done += most) {
    const uint slabs = min(job->slabs - done, most);
    const ulong first = job->slab + done;
    copy_in(env, plan, room, first * size, slabs * size);
    for (uint column = 0; column < width; ++column) {
      for (uint slab = 0; slab < slabs; slab += STRANDS) {
        uint starts[STRANDS];
        partial_t totals[STRANDS];
        FOR_STRANDS(s) starts[s] = min(slab + s, slabs - 1) * size + column;
        walk_strands(env, room, starts, width, rows, SCANS, false, totals, totals);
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

// As `walk_wide`.
INLINE void walk_narrow(const env_t* env, const plan_t* plan, local room_t* room, const job_t* job,
                        ulong slab, bool writes, bool continues) {
  const uint width = plan->width;
  const uint fit = PIECE / width, most = fit >= CHUNK ? fit / CHUNK * CHUNK : fit;
  ulong row = writes ? job->from : walk_widened(env, plan, room, job, slab);
  for (continues |= row > job->from; row < job->to; row += most, continues = true) {
    const uint rows = min(job->to - row, (ulong)most);
    const ulong from = position_of(plan, slab, row, 0);
    copy_in(env, plan, room, from, rows * width);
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
  }
}

INLINE void do_slab(const env_t* env, board_t board, const plan_t* plan, local room_t* room,
                    const job_t* job, ulong slab) {
  const seat_t alone = {0, 1, 1, true};
  const bool scans = SCANS && plan->writes;
  // A scan of a span takes its totals first, which leaves it in the cache.
  const bool totals_first = !scans || (SINGLE_PASS && plan->spans > 1);
  for (uint writes = !totals_first; writes <= scans; ++writes) {
    for (uint column = 0; writes && plan->spans > 1 && column < job->columns; ++column) {
      const partial_t before =
          look_back(env, board, plan, 0, alone, first_slot(plan, slab, job->column + column),
                    job->span, running_total(room->running[column]), true, true);
      room->running[column] = running_add(env, room->running[column], true, before);
    }
    const bool continues = writes && job->span > 0;
    if (plan->width < CHUNK) {
      walk_narrow(env, plan, room, job, slab, writes, continues);
    } else if (walk_wide(env, plan, room, job, slab, writes, continues)) {
      return;
    }
  }
  for (uint column = 0; !scans && column < job->columns; ++column) {
    finish_span(env, board, plan, 0, alone, job, slab, job->column + column,
                running_total(room->running[column]));
  }
}

INLINE void do_job(const env_t* env, board_t board, const plan_t* plan, local room_t* room,
                   job_t job) {
  if (plan->width < CHUNK && plan->spans == 1 && plan->length * plan->width * STRANDS <= PIECE) {
    walk_small_slabs(env, plan, room, &job);
    return;
  }
  for (uint slab = 0; slab < job.slabs; ++slab) do_slab(env, board, plan, room, &job, job.slab + slab);
}
)CL"};

}  // namespace upsweep::detail::kernels
