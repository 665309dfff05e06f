// The map skeleton on views, which may lie in memory in different orders.
#pragma once

#include <upsweep/iterator/transform_iterator.hpp>
#include <upsweep/skeleton/axis_order.hpp>
#include <upsweep/skeleton/map.hpp>

namespace upsweep::detail::skeleton {

/// Goes through two axes in tiles, so that a view that is fastest along either uses the whole of
/// each cache line.
class axis_tiles {
 public:
  /// `layouts` have one shape and are in the memory order of the first, the output.
  explicit axis_tiles(std::span<const nd::layout> layouts) {
    const nd::layout& out = layouts.front();
    if (out.rank() < 2 || out.rank() + 2 > nd::max_rank || out.size() < least_elements) return;
    const auto last = static_cast<std::int64_t>(out.rank() - 1);
    for (const nd::layout& in : layouts) {
      const std::int64_t fastest = memory_order(in, in)[last];
      if (fastest != last && in.pitch(last) > 1) crossing_ = fastest;
    }
    if (crossing_ < 0) return;
    sides_[0] = std::min(out.extent(crossing_), side);
    sides_[1] =
        std::min(out.extent(last),
                 side * static_cast<std::int64_t>(std::bit_floor<std::uint64_t>(side / sides_[0])));
  }

  bool help() const { return crossing_ >= 0; }

  /// The whole tiles are piece 0, and their edges along either axis or both are 1 to 3.
  static constexpr unsigned pieces = 4;

  nd::layout piece_of(const nd::layout& whole, unsigned piece) const {
    const std::int64_t cut[2]{crossing_, static_cast<std::int64_t>(whole.rank() - 1)};
    nd::dims shape = whole.shape();
    nd::dims strides = whole.strides();
    std::int64_t offset = whole.offset();
    for (unsigned k = 0; k < 2; ++k) {
      const std::int64_t tiles = shape[cut[k]] / sides_[k];
      const bool is_edge = (piece >> k & 1) != 0;
      shape.push_back(is_edge ? shape[cut[k]] % sides_[k] : sides_[k]);
      strides.push_back(strides[cut[k]]);
      shape[cut[k]] = is_edge ? 1 : tiles;
      strides[cut[k]] *= sides_[k];
      if (is_edge) offset += tiles * strides[cut[k]];
    }
    return {shape, strides, offset};
  }

 private:
  static constexpr std::uint64_t least_elements = 1 << 18;
  static constexpr std::int64_t side = 32;

  std::int64_t crossing_ = -1;
  std::int64_t sides_[2]{};
};

inline bool overwrites_input(arguments& bound) {
  for (const stream& output : bound.streams()) {
    for (const stream& input : bound.streams()) {
      if (output.is_written() && is_overwritten(input, output, true)) return true;
    }
  }
  return false;
}

/// `out = function(ins...)`, with the inputs broadcast to the output's shape.
template <class Out, class Function, class... Ins>
void nd_map(const nd::view<Out>& out, const Function& function, queue_ref queue,
            const nd::view<Ins>&... ins) {
  using layouts = std::array<nd::layout, 1 + sizeof...(Ins)>;
  const auto with_iterators = [&](const layouts& places, auto use) {
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      use(applying(function, nd::iterator<Ins>(ins.base(), places[I + 1])...), places[0].size(),
          nd::iterator<Out>(out.base(), places[0]));
    }
    (std::index_sequence_for<Ins...>());
  };
  const nd::dims order = memory_order(out.layout(), out.layout());
  const layouts whole{out.layout().permuted(order),
                      ins.layout().broadcast_to(out.shape()).permuted(order)...};

  const axis_tiles tiles(whole);
  bool is_tiled = tiles.help();
  if (is_tiled) {
    // One launch must not change what a later one reads, nor write before a later one fails.
    with_iterators(whole, [&](const auto& first, std::uint64_t n, const auto& result) {
      arguments bound;
      bound.range(first, n, access::read);
      bound.range(result, n, access::write);
      is_tiled = !overwrites_input(bound);
    });
  }
  for (unsigned piece = 0; piece < (is_tiled ? tiles.pieces : 1); ++piece) {
    layouts part = whole;
    for (nd::layout& each : part) each = is_tiled ? tiles.piece_of(each, piece) : each;
    with_iterators(part, [&](const auto& first, std::uint64_t n, const auto& result) {
      skeleton::map(first, n, result, queue);
    });
  }
}

}  // namespace upsweep::detail::skeleton
