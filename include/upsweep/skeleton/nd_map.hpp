// The map skeleton on views, which may lie in memory in different orders.
#pragma once

#include <upsweep/iterator/transform_iterator.hpp>
#include <upsweep/kernel/map_crossed.hpp>
#include <upsweep/skeleton/axis_order.hpp>
#include <upsweep/skeleton/map.hpp>

namespace upsweep::detail::skeleton {

/// The orders in which a map numbers its output and its inputs. They differ if an input is fastest
/// along another axis than the output, whose last axes then make matrices that it has transposed.
struct map_route {
  /// The inputs have the output's shape.
  map_route(const nd::layout& out, std::span<const nd::layout> inputs)
      : writing(memory_order(out, out)), reading(writing), elements(out.size()) {
    if (elements < least_crossed) return;
    for (const nd::layout& in : inputs) {
      const nd::dims own = memory_order(in, in);
      const std::size_t last = own.size() - 1;
      if (own[last] == writing[last] || in.pitch(writing[last]) <= 1 || rows != 0) continue;
      // Each side gets the fastest axes of one view, up to the first that the other side has.
      unsigned taken = 0;
      nd::dims sides[2];
      std::uint64_t extents[2]{1, 1};
      bool is_open[2]{true, true};
      for (std::size_t at = last + 1; at-- > 0;) {
        const int shorter = extents[1] < extents[0] ? 1 : 0;
        for (const int side : {shorter, 1 - shorter}) {
          const std::int64_t axis = (side == 0 ? own : writing)[at];
          is_open[side] &= (taken >> axis & 1) == 0;
          if (!is_open[side]) continue;
          taken |= 1U << axis;
          sides[side].push_back(axis);
          extents[side] *= out.shape()[axis];
        }
      }
      reading = in_order(writing, taken, sides[1], sides[0]);
      writing = in_order(writing, taken, sides[0], sides[1]);
      rows = extents[0];
      columns = extents[1];
    }
    // Small matrices lie within a few cache lines anyway.
    if (rows * columns < least_crossed / 4) {
      reading = writing = memory_order(out, out);
      rows = 0;
    }
  }

  nd::dims writing;
  nd::dims reading;
  std::uint64_t elements;
  std::uint64_t rows = 0;  ///< 0 if the orders are the same.
  std::uint64_t columns = 0;

 private:
  static constexpr std::uint64_t least_crossed = 1024;

  /// The axes of `all` that are not `taken`, then two lists that have their fastest axis first.
  static nd::dims in_order(const nd::dims& all, unsigned taken, const nd::dims& slow,
                           const nd::dims& fast) {
    nd::dims order;
    for (const std::int64_t axis : all) {
      if ((taken >> axis & 1) == 0) order.push_back(axis);
    }
    for (const nd::dims* side : {&slow, &fast}) {
      for (std::size_t at = side->size(); at-- > 0;) order.push_back((*side)[at]);
    }
    return order;
  }
};

/// The elements that turn in local memory at once.
inline std::size_t patch_cells(const workspace& work, std::size_t value_bytes) {
  const std::size_t bytes = std::min<std::size_t>(work.traits.local_bytes / 2, 16 << 10);
  return std::clamp<std::size_t>(std::bit_floor(bytes / value_bytes), 2, 16384);
}

/// Both kernels are in one program, so that a new layout builds nothing. No elements build it too.
inline void run_nd_map(arguments& bound, const map_route& route, std::size_t value_bytes,
                       const typed_hooks& hooks, queue_ref queue) {
  kernel_call call(bound, queue);
  const bool crosses = route.rows != 0;
  const std::size_t cells = patch_cells(call.work(), value_bytes);
  protect_inputs(call, !crosses);
  const auto generate = [&](program_text& program) {
    const tile_shape shape = generate_map(program, call, value_bytes, hooks);
    program.constant("PATCH_CELLS", cells);
    program.include(kernels::map_crossed);
    return shape;
  };
  const tile_shape& shape =
      call.prepare_stage(hooks.types(), crosses, crosses ? "map_crossed" : "map", generate).shape;
  if (route.elements == 0) return;
  if (!crosses) return launch_map(call, route.elements, shape);

  // A patch is square unless the matrix is too thin for that.
  const cl_uint bits = std::countr_zero(cells);
  const cl_uint wide = std::min<cl_uint>(bits / 2, std::bit_width(route.columns - 1));
  const cl_uint row_bits = std::min<cl_uint>(bits - wide, std::bit_width(route.rows - 1));
  const cl_uint column_bits = bits - row_bits;
  const cl_uint patches = as_job_count(route.elements / route.rows / route.columns *
                                       divide_up(route.rows, 1U << row_bits) *
                                       divide_up(route.columns, 1U << column_bits));
  const spans split(patches, call.work(), call.work().tuned.map);
  const cl_int streaming = should_stream(call);
  submission commands(call.queue());
  call.launch(commands, split.groups,
              {route.rows, route.columns, row_bits, column_bits, patches,
               static_cast<cl_uint>(split.tiles_each), streaming});
}

/// `out = function(ins...)`, with the inputs broadcast to the output's shape.
template <class Out, class Function, class... Ins>
void nd_map_or_prepare(const nd::view<Out>& out, const Function& function, queue_ref queue,
                       const nd::view<Ins>&... ins) {
  const std::array inputs{ins.layout().broadcast_to(out.shape())...};
  const map_route route(out.layout(), inputs);
  const auto first = [&]<std::size_t... I>(std::index_sequence<I...>) {
    return applying(function, nd::iterator<Ins>(ins.base(), inputs[I].permuted(route.reading))...);
  }
  (std::index_sequence_for<Ins...>());
  const nd::iterator<Out> result(out.base(), out.layout().permuted(route.writing));
  bind_map(first, out.size(), result,
           [&](arguments& bound, std::size_t value_bytes, const typed_hooks& hooks) {
             run_nd_map(bound, route, value_bytes, hooks, queue);
           });
}

template <class Out, class Function, class... Ins>
void nd_map(const nd::view<Out>& out, const Function& function, queue_ref queue,
            const nd::view<Ins>&... ins) {
  if (out.size() != 0) return nd_map_or_prepare(out, function, queue, ins...);
  (ins.layout().broadcast_to(out.shape()), ...);  // a wrong shape is still wrong
}

}  // namespace upsweep::detail::skeleton
