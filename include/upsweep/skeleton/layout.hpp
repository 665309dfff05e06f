// Fits a policy to a device and to a call's types, and cuts a range into the parts that groups
// take.
#pragma once

#include <algorithm>
#include <bit>
#include <numeric>
#include <upsweep/kernel/memory.hpp>
#include <upsweep/kernel/memory_cpu.hpp>
#include <upsweep/kernel/memory_gpu.hpp>
#include <upsweep/runtime/kernel_call.hpp>
#include <upsweep/skeleton/typed_hooks.hpp>

namespace upsweep::detail {

constexpr std::uint64_t divide_up(std::uint64_t a, std::uint64_t b) { return (a + b - 1) / b; }

inline bool uses_ptx(const workspace& work) {
  return work.tuned.vendor_code && work.traits.has_ptx;
}
inline bool uses_native_cpu(const workspace& work) {
  return work.tuned.vendor_code && work.tuned.serial && work.traits.is_native_cpu;
}

/// The size of the largest element that a call moves, or `otherwise` if it moves none.
inline std::size_t widest_element(const kernel_call& call, std::size_t otherwise) {
  std::size_t widest = 0;
  for (const stream& each : call.streams()) {
    if (each.use == access::capture || each.use == access::result) continue;
    widest = std::max<std::size_t>(widest, each.element_bytes);
  }
  return widest != 0 ? widest : otherwise;
}

/// PoCL compiles a group of two by copying the kernel's code, and aborts on some of the copies.
inline std::size_t usable_group(std::size_t wanted, const workspace& work) {
  const std::size_t size =
      std::bit_floor(std::clamp<std::size_t>(wanted, 1, work.traits.largest_group));
  return size == 2 && work.traits.is_pocl ? 1 : size;
}

/// The shape of a kernel that holds `value_bytes` in registers for each element, and whose widest
/// buffer has elements of `element_bytes`.
UPSWEEP_COLD inline tile_shape fit_shape(const workspace& work, const tile_policy& policy,
                                         std::size_t element_bytes, std::size_t value_bytes) {
  constexpr std::size_t most_elements = 16;
  const bool serial = work.tuned.serial;
  tile_shape shape;
  // On a GPU, a chunk is the fewest elements that fill whole 16-byte words.
  shape.chunk = serial ? most_elements : most_elements / std::gcd(most_elements, element_bytes);
  const std::size_t most_chunk_bytes = serial ? 256 : 128;
  while (shape.chunk > 1 && shape.chunk * std::max(element_bytes, value_bytes) > most_chunk_bytes) {
    shape.chunk /= 2;
  }
  if (!serial) shape.group_size = usable_group(policy.group_size, work);
  const std::size_t most_rows = serial ? 1 << 20 : 32;
  shape.rows =
      std::clamp<std::size_t>(policy.item_bytes / (shape.chunk * value_bytes), 1, most_rows);
  return shape;
}

/// Shrinks `shape` until `local_bytes(shape)` fits the device, which may have `more_bytes` than it
/// reports.
template <class LocalBytes>
UPSWEEP_COLD void fit_local_memory(tile_shape& shape, const workspace& work, LocalBytes local_bytes,
                                   std::uint64_t more_bytes = 0) {
  constexpr std::size_t runtime_share = 64;
  while (local_bytes(shape) + runtime_share > work.traits.local_bytes + more_bytes) {
    if (shape.group_size == 1 && shape.rows > 1) {
      shape.rows /= 2;
      continue;
    }
    if (shape.group_size == 1 && shape.chunk > 1) {
      shape.chunk /= 2;
      continue;
    }
    if (shape.group_size == 1) {
      fail<unsupported>("the call's elements need $0 bytes of local memory, and $1 has $2",
                        {local_bytes(shape), work.traits.name, work.traits.local_bytes});
    }
    if (shape.rows > 1 &&
        local_bytes(tile_shape{shape.group_size, shape.chunk, 1}) < local_bytes(shape)) {
      --shape.rows;
    } else {
      shape.group_size = usable_group(shape.group_size / 2, work);
    }
  }
}

/// For kernels in which an item of a GPU's group keeps one bit for each of its elements.
inline void limit_item_elements(tile_shape& shape, const workspace& work, std::size_t most) {
  if (!work.tuned.serial) shape.rows = std::min(shape.rows, most / shape.chunk);
}

/// Keeps NVIDIA's compiler from taking more registers than let `groups` run on each compute unit.
/// It goes before `begin_program`, since a required group size would override it.
UPSWEEP_COLD inline void keep_resident(program_text& program, const workspace& work,
                                       const tile_shape& shape, std::size_t groups) {
  constexpr std::size_t unit_registers = 65536;
  const std::size_t share = unit_registers / shape.group_size / std::max<std::size_t>(groups, 1);
  if (uses_ptx(work)) program.most_registers = std::clamp<std::size_t>(share / 8 * 8, 32, 248);
}

/// Starts a program with what every skeleton needs, up to and including the call's hooks.
UPSWEEP_COLD inline void begin_program(program_text& program, const workspace& work,
                                       const tile_shape& shape, const typed_hooks& hooks) {
  program.constant("GROUP_SIZE", shape.group_size);
  // The hint keeps Intel's compiler from splitting vectors to work across the group's one item.
  program.constant("KERNEL_ATTRIBUTES",
                   work.traits.is_pocl || program.most_registers != 0 ? ""
                   : uses_native_cpu(work)
                       ? "__attribute__((vec_type_hint(uint16)))"
                       : "__attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))");
  program.constant("ROWS", shape.rows);
  program.constant("CHUNK", shape.chunk);
  program.constant("SERIAL", work.tuned.serial);
  program.constant("NVIDIA", work.traits.is_nvidia);
  program.constant("PTX", uses_ptx(work));
  if (work.traits.may_keep_nan_payloads) program.constant("NAN_PAYLOADS", 1);
  program.constant("NATIVE_CPU", uses_native_cpu(work));
  program.include(kernels::memory);
  program.include(uses_native_cpu(work) ? kernels::memory_cpu : kernels::memory_gpu);
  program.wants_lanes = uses_native_cpu(work) && shape.chunk % lane_count == 0;
  program.chunk = {shape.chunk, uses_native_cpu(work) ? 64U : work.traits.widest_word,
                   uses_ptx(work)};
  hooks.define(program);
  if (program.has_constant("HAS_VIEWS")) {
    program.constant("VIEWS_ARE_DENSE", format("($0)", {program.views_are_dense}));
  }
}

/// The elements to skip so that the widest buffer with this use starts at a multiple of `elements`.
inline std::uint64_t lead_for(const kernel_call& call, access use, std::uint64_t elements) {
  const stream* widest = nullptr;
  for (const stream& each : call.streams()) {
    if (each.use != use || !each.is_contiguous()) continue;
    if (widest == nullptr || each.element_bytes > widest->element_bytes) widest = &each;
  }
  if (widest == nullptr) return 0;
  const std::int64_t lead = widest->step > 0 ? -widest->first : widest->first + 1;
  return static_cast<std::uint64_t>(lead) & (elements - 1);
}

/// Whether a CPU should write past its cache: the call's data would not stay there anyway, and the
/// output is not brought in by being read.
inline bool should_stream(const kernel_call& call) {
  if (!call.work().tuned.serial) return false;
  constexpr std::uint64_t largest_fair_share = 16 << 20;  // of a cache that other programs use too
  std::uint64_t bytes = 0;
  for (const stream& each : call.streams()) {
    bytes += each.count * each.element_bytes;
    for (const stream& other : call.streams()) {
      if (each.use == access::write && other.use == access::read && each.memory == other.memory &&
          each.first == other.first) {
        return false;
      }
    }
  }
  return bytes > std::min(call.work().traits.cache_bytes / 2, largest_fair_share);
}

/// The most groups whose work-items any device can number in 32 bits.
inline constexpr std::uint64_t largest_grid = 1 << 21;

inline std::uint64_t most_groups(const workspace& work, const tile_policy& policy) {
  return std::clamp<std::uint64_t>(policy.groups_per_unit * work.traits.units, 1, largest_grid);
}

/// Kernels number their tiles and slots in 32 bits.
inline cl_uint as_job_count(std::uint64_t count) {
  if (count > INT32_MAX) {
    fail<unsupported>(
        "the view needs $0 tiles or totals, and one call can take $1. Work on slices of it.",
        {count, INT32_MAX});
  }
  return static_cast<cl_uint>(count);
}

/// Equal spans of tiles, one for each group. Only the last can be short, and none is empty.
struct spans {
  spans(std::uint64_t tiles, const workspace& work, const tile_policy& policy)
      : tiles_each(divide_up(tiles, most_groups(work, policy))),
        groups(divide_up(tiles, tiles_each)) {}

  std::uint64_t tiles_each;
  std::uint64_t groups;
};

}  // namespace upsweep::detail
