// Under the CPU policy, lines that lie side by side go through the rows together, a band at a time.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file lines_wide{"lines_wide.hpp", __LINE__, R"CL(
#define BANDS (2 * ROWS)  // the last strip takes the columns that are left over too
#define PIECE (uint)min(2 * TILE, 512)  // elements that are worth copying at once
#define BLOCK_ROWS 256    // totals start afresh this often, so that rounding cannot pile up

typedef struct {
  band_t bands[BANDS], before[SCANS ? BANDS : 1];
  running_t running[2 * TILE];
  input_t margin[CHUNK], values[2 * TILE + 3 * CHUNK];  // vectors may reach past either end
  uchar heads[SEGMENTED ? 2 * TILE : 1];
  acc_t results[2 * TILE + 3 * CHUNK];
  exchange_t exchange;
} room_t;

// A scan of a span takes its totals first, which leaves it in the cache.
INLINE bool is_cached(const plan_t* plan) { return SCANS && SINGLE_PASS && plan->spans > 1; }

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
// Writes `count` results. If more follow, those that would share a cache line with them move to the
// front instead, and it returns their number.
INLINE uint put_values(const env_t* env, const plan_t* plan, local acc_t* values, ulong from,
                       uint count, bool more_follow) {
  const bool streams = NATIVE_CPU && plan->streams && count >= 8 * CHUNK;
  const uint lead = streams ? (plan->lead - from) % CHUNK : 0;
  uint at = 0;
  for (; at < lead; ++at) output_put(env, from + at, values[at]);
  const bool is_aligned = streams && output_aligned(env, from + lead);
  acc_t results[CHUNK];
  for (; at + CHUNK <= count; at += CHUNK) {
    COPY_CHUNK(acc_t, results, (values + at))
    if (is_aligned) {
      output_put_chunk(env, from + at, STREAMED, results);
    } else {
      output_put_chunk(env, from + at, UNALIGNED, results);
    }
  }
  if (more_follow && is_aligned) {
    COPY_CHUNK(acc_t, results, (values + at))
    COPY_CHUNK(acc_t, values, results)
    return count - at;
  }
  for (; at < count; ++at) output_put(env, from + at, values[at]);
  return 0;
}

INLINE void scan_block(const env_t* env, const plan_t* plan, local room_t* room, block_t block,
                       bool has_before) {
  for (uint band = 0; has_before && band < BAND_COUNT(block); ++band) {
    for (uint j = 0; j < CHUNK; ++j) {
      const partial_t total = running_total(room->running[BAND_START(block, band) + j]);
      SET_TOTAL(room->before[band], j, total);
    }
  }
  // Unless bands can go straight past the cache, results gather in the room until they make a run.
  const bool streams = NATIVE_CPU && plan->streams && (block.pitch | block.columns) % CHUNK == 0 &&
                       output_aligned(env, block.origin);
  int row_start = 0;  // among those results
  for (uint row = 0; row < block.rows; ++row, row_start += block.columns) {
    const ulong from = block.origin + row * block.pitch;
    FOR_BANDS(band, block) {
      const uint at = BAND_START(block, band);
      input_prefetch(env, from + at + block.ahead);
      const band_t next = load_band(env, plan, from + at, 0);
      band_t previous = row == 0 ? next : room->bands[band];
      band_t through = row == 0 ? next : join_bands(env, previous, next);
      room->bands[band] = through;
      if (has_before) {
        const band_t before = room->before[band];
        previous = row == 0 ? before : join_bands(env, before, previous);
        through = join_bands(env, before, through);
      }
      const band_t results = scanned_band(env, row == 0 && !has_before, next, previous, through);
      if (streams) {
        output_put_chunk(env, from + at, STREAMED, results.values);
        continue;
      }
      const uint end = at + CHUNK, held = row_start + end;
      COPY_CHUNK(acc_t, (room->results + held - CHUNK), results.values)
      const bool ends_row = end == block.columns;
      const bool more_follow = !ends_row || (block.pitch == block.columns && row + 1 < block.rows);
      // In place, nothing may be written that the last band has yet to read.
      if (!more_follow || (held >= PIECE && (ends_row || end + CHUNK <= block.columns))) {
        row_start = put_values(env, plan, room->results, from + end - held, held, more_follow) - end;
      }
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
                           writes && is_cached(plan)                 ? plan->ahead
                           : plan->strips > 1 && plan->length < 16 ? job->columns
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
)CL"};

}  // namespace upsweep::detail::kernels
