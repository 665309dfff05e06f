// The host's side of a group that sorts one tile by itself.
#pragma once

#include <upsweep/kernel/sort_store.hpp>
#include <upsweep/kernel/tile_sort_serial.hpp>
#include <upsweep/kernel/tile_sort_shared.hpp>
#include <upsweep/skeleton/local_merge.hpp>
#include <upsweep/skeleton/sort_call.hpp>

namespace upsweep::detail::skeleton {

/// An upper bound on the size of `tile_t`.
inline std::size_t tile_sort_bytes(const workspace& work, const tile_shape& shape,
                                   const sort_traits& kind) {
  if (work.tuned.serial) return 2 * (shape.rows + 8) * kind.item_bytes;
  return (shape.elements() + shape.rows + 3) * kind.item_bytes + shape.group_size * 10 + 16;
}

/// The items that a work-item takes. Each fills at least a register.
inline std::size_t rows_in(const tile_policy& policy, const sort_traits& kind) {
  return std::max<std::size_t>(policy.item_bytes / std::max<std::size_t>(kind.item_bytes, 4), 1);
}

/// An odd number of rows keeps the items in different banks, and each row has a bit in a word.
inline std::size_t tile_sort_rows(std::size_t most) {
  return (std::clamp<std::size_t>(most, 1, 31) - 1) | 1;
}

UPSWEEP_COLD inline tile_shape fit_tile_sort(const workspace& work, const tile_policy& policy,
                                             const sort_traits& kind) {
  const bool serial = work.tuned.serial;
  tile_shape shape{fit_shape(work, policy, 1, 1).group_size, 1, rows_in(policy, kind)};
  shape.group_size =
      std::min<std::size_t>(shape.group_size, 2048);  // places in a tile have 16 bits
  if (!serial) shape.rows = tile_sort_rows(shape.rows);
  fit_local_memory(shape, work, [&](const tile_shape& tried) {
    return tile_sort_bytes(work, tried, kind) + (tried.group_size + 2) * sizeof(cl_ulong);
  });
  if (!serial) shape.rows = tile_sort_rows(shape.rows);
  return shape;
}

/// Follows kernel/sort_store.hpp and, with segments, kernel/sort_offsets.hpp.
UPSWEEP_COLD inline void include_tile_sort(program_text& program, const workspace& work,
                                           bool has_segments) {
  program.constant("HAS_SEGMENTS", has_segments);
  program.constant("SETS", false);
  program.constant("HAS_VALUES", false);
  program.add_code("typedef item_t merged_t;\n#define TILE_STEPS TILE\n");
  if (!work.tuned.serial) include_local_merge(program);
  program.include(work.tuned.serial ? kernels::tile_sort_serial : kernels::tile_sort_shared);
}

}  // namespace upsweep::detail::skeleton
