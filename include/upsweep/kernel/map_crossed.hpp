// The map skeleton for an output of `rows` x `columns` matrices, whose input is numbered column by
// column. A tile turns in local memory, so that both sides move whole cache lines.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file map_crossed{"map_crossed.hpp", __LINE__, R"CL(
// A tile's cells hold its columns one after another, with a gap that keeps a row in different banks.
#define CELL_OF(row, column) ((column) * ((1u << row_bits) + 1) + (row))
#define LOW_BITS(number, bits) ((number) & ((1u << (bits)) - 1))

typedef struct {
  ulong from, to;  // its first element in the input and in the output
  ulong rows, columns;  // of the matrix
  uint height, width;
} patch_t;

#if SERIAL
INLINE void load_patch(const env_t* env, local input_t* cells, patch_t patch, uint row_bits,
                       uint column_bits) {
  for (uint column = 0; column < patch.width; ++column) {
    const ulong from = patch.from + column * patch.rows;
    uint row = 0;
    for (; row + CHUNK <= patch.height; row += CHUNK) {
      input_t values[CHUNK];
      input_prefetch(env, from + row + patch.height);
      input_chunk(env, from + row, UNALIGNED, values);
      COPY_CHUNK(input_t, (cells + CELL_OF(row, column)), values)
    }
    for (; row < patch.height; ++row) cells[CELL_OF(row, column)] = input_at(env, from + row);
  }
}

INLINE void store_patch(const env_t* env, local input_t* cells, patch_t patch, uint row_bits,
                        uint column_bits, bool streaming) {
  for (uint row = 0; row < patch.height; ++row) {
    const ulong to = patch.to + row * patch.columns;
    const bool streams = NATIVE_CPU && streaming && output_aligned(env, to);
    uint column = 0;
    for (; column + CHUNK <= patch.width; column += CHUNK) {
      input_t values[CHUNK];
      local const input_t* first = cells + CELL_OF(row, column);
      FOR_CHUNK(j) values[j] = first[(size_t)j * CELL_OF(0, 1)];
      if (streams) {
        output_put_chunk(env, to + column, STREAMED, values);
      } else {
        output_put_chunk(env, to + column, UNALIGNED, values);
      }
    }
    for (; column < patch.width; ++column) output_put(env, to + column, cells[CELL_OF(row, column)]);
  }
}
#else
#define LOADS 8  // in flight at once

// A cell that the patch lacks gives way to one that it has, so that no load is skipped.
INLINE void load_cells(const env_t* env, local input_t* cells, patch_t patch, uint row_bits,
                       const uint count) {
  ROLLED for (uint first = ITEM; first >> row_bits < patch.width; first += count * GROUP_SIZE) {
    input_t values[LOADS];
#define ROW(k) min(LOW_BITS(first + (k) * GROUP_SIZE, row_bits), patch.height - 1)
#define COLUMN(k) min((first + (k) * GROUP_SIZE) >> row_bits, patch.width - 1)
    UNROLL for (uint k = 0; k < count; ++k) {
      values[k] = input_at(env, patch.from + COLUMN(k) * patch.rows + ROW(k));
    }
    UNROLL for (uint k = 0; k < count; ++k) cells[CELL_OF(ROW(k), COLUMN(k))] = values[k];
  }
}

INLINE void load_patch(const env_t* env, local input_t* cells, patch_t patch, uint row_bits,
                       uint column_bits) {
  if (VIEWS_ARE_DENSE) {
    load_cells(env, cells, patch, row_bits, LOADS);
  } else {
    load_cells(env, cells, patch, row_bits, LOADS / 2);
  }
}

INLINE void store_patch(const env_t* env, local input_t* cells, patch_t patch, uint row_bits,
                        uint column_bits, bool streaming) {
  _Pragma("unroll 4") for (uint at = ITEM; at >> column_bits < patch.height; at += GROUP_SIZE) {
    const uint row = at >> column_bits, column = LOW_BITS(at, column_bits);
    if (column < patch.width) {
      output_put(env, patch.to + row * patch.columns + column, cells[CELL_OF(row, column)]);
    }
  }
}
#endif

// Each group takes `span` of the `patches`, which go down each matrix and then across it.
kernel KERNEL_ATTRIBUTES
void map_crossed(ulong rows, ulong columns, uint row_bits, uint column_bits, uint patches,
                 uint span, int streaming ENV_PARAMETERS) {
  const env_t state = ENV_VALUES, *env = &state;
  local input_t cells[PATCH_CELLS + PATCH_CELLS / 2];
  const uint down = ((rows - 1) >> row_bits) + 1, across = ((columns - 1) >> column_bits) + 1;
  const uint first = get_group_id(0) * span;
  for (uint number = first; number < min(first + span, patches); ++number) {
    const ulong matrix = number / down / across * rows * columns;
    const ulong row = (ulong)(number % down) << row_bits;
    const ulong column = (ulong)(number / down % across) << column_bits;
    const patch_t patch = {matrix + column * rows + row, matrix + row * columns + column, rows, columns,
                           min(rows - row, 1ul << row_bits), min(columns - column, 1ul << column_bits)};
    sync_group();
    load_patch(env, cells, patch, row_bits, column_bits);
    sync_group();
    store_patch(env, cells, patch, row_bits, column_bits, streaming);
  }
}
)CL"};

}  // namespace upsweep::detail::kernels
