// The elements of an N-dimensional view, in row-major order.
#pragma once

#include <upsweep/iterator/facade.hpp>
#include <upsweep/iterator/nd_numbering.hpp>

namespace upsweep {
namespace detail {

inline constexpr std::string_view nd_offsets = R"(typedef struct upsweep_numbering numbering_t;
// The offset of element `i`, and how many from there on lie a `step` apart.
typedef struct { ulong offset, left; } spot_t;
INLINE ulong nd_blocks(const numbering_t* order, ulong number, uint cut) {
#if NATIVE_CPU && defined(__SIZEOF_INT128__)
  return (ulong)((unsigned __int128)number * order->reciprocals[cut] >> 64) >> order->shifts[cut];
#else
  return mul_hi(number, order->reciprocals[cut]) >> order->shifts[cut];
#endif
}
INLINE spot_t nd_spot(const numbering_t* order, ulong i) {
  if (order->is_dense) return (spot_t){i, CHUNK};
  const ulong number = order->start + i, runs = nd_blocks(order, number, 0);
  spot_t spot = {order->origin + number * order->step + runs * order->weights[0],
                 (runs + 1) * order->run - number};
  ROLLED for (uint cut = 1; cut < order->cuts; ++cut) {
    spot.offset += nd_blocks(order, number, cut) * order->weights[cut];
  }
  return spot;
}
#define ND_ALIGNED(base, order, i)                                                       \
  ((order->is_dense || (order->grain | (order->start + (i))) % CHUNK == 0) &&            \
   base##_aligned(env, nd_spot(order, i).offset))

// Calls `move(j, offset)` for each element of the chunk at `i`, a run at a time.
#define ND_EACH(move, order, i, spot)                                                    \
  if (SERIAL && spot.left >= CHUNK) {                                                    \
    FOR_CHUNK(j) move(j, spot.offset + j * order->step);                                 \
    return;                                                                              \
  }                                                                                      \
  for (uint done = 0;; spot = nd_spot(order, i + done)) {                                \
    const uint count = min(spot.left, (ulong)(CHUNK - done));                            \
    if (SERIAL) {                                                                        \
      ROLLED for (uint j = 0; j < count; ++j) {                                          \
        move(done + j, spot.offset + j * order->step);                                   \
      }                                                                                  \
    } else {                                                                             \
      FOR_CHUNK(j) if (j - done < count) move(j, spot.offset + (j - done) * order->step); \
    }                                                                                    \
    if ((done += count) == CHUNK) break;                                                 \
  }
)";

/// Declares the numbering that an iterator binds, and returns a pointer to it.
UPSWEEP_COLD inline std::string nd_order(program_text& program) {
  if (!program.has_constant("HAS_VIEWS")) {
    program.constant("HAS_VIEWS", 1);
    program.add_code(nd_offsets);
  }
  std::string order = program.argument_by_address(type_of<nd_numbering>());
  program.views_are_dense += format(" && $0->is_dense", {order});
  return order;
}

UPSWEEP_COLD inline term load_laid_out(range_hooks& hooks, std::string_view order,
                                       std::string_view base, const device_type& type) {
  hooks.program().add_code(format(R"(#define $0_nd_at(env, i) $0_at(env, nd_spot($1, i).offset)
#define $0_nd_prefetch(env, i) $0_prefetch(env, nd_spot($1, i).offset)
#define $0_nd_aligned(env, i) ND_ALIGNED($0, $1, i)
#define $0_nd_move(j, offset) loose[j] = $0_at(env, offset)
SHARED_CODE void $0_nd_gather(const env_t* env, ulong i, spot_t spot, $0_t* loose) {
  ND_EACH($0_nd_move, $1, i, spot)
}
INLINE void $0_nd_chunk(const env_t* env, ulong i, int mode, $0_t* values) {
  const spot_t spot = nd_spot($1, i);
  if (mode == ALIGNED || (spot.left >= CHUNK && $1->step == 1)) {
    $0_chunk(env, spot.offset, mode, values);
  } else if (spot.left >= CHUNK && $1->step == 0) {
    const $0_t repeated = $0_at(env, spot.offset);
    FOR_CHUNK(j) values[j] = repeated;
  } else {
    const env_t own = *env;
    $0_t loose[CHUNK];
    $0_nd_gather(&own, i, spot, loose);
    COPY_CHUNK($0_t, values, loose)
  }
}
)",
                                  {base, order}));
  return hooks.load_from(format("$0_nd", {base}), type);
}

// Only a dense view keeps a warp's chunks together, as a GPU needs to stream them.
UPSWEEP_COLD inline void store_laid_out(range_hooks& hooks, std::string_view order,
                                        std::string_view base, const term& value) {
  hooks.program().add_code(
      format(R"(#define $0_nd_put(env, i, value) $0_put(env, nd_spot($1, i).offset, value)
#define $0_nd_aligned(env, i) ND_ALIGNED($0, $1, i)
#define $0_nd_move(j, offset) $0_put(env, offset, loose[j])
SHARED_CODE void $0_nd_scatter(const env_t* env, ulong i, spot_t spot, const $2* loose) {
  ND_EACH($0_nd_move, $1, i, spot)
}
INLINE void $0_nd_put_chunk(const env_t* env, ulong i, int mode, const $2* values) {
  const spot_t spot = nd_spot($1, i);
  if (mode == STREAMED && !SERIAL && !$1->is_dense) {
    $0_put_chunk(env, spot.offset, ALIGNED, values);
  } else if (mode != UNALIGNED || (spot.left >= CHUNK && $1->step == 1)) {
    $0_put_chunk(env, spot.offset, mode, values);
  } else {
    const env_t own = *env;
    $2 loose[CHUNK];
    COPY_CHUNK($2, loose, values)
    $0_nd_scatter(&own, i, spot, loose);
  }
}
)",
             {base, order, hooks.program().name_of(*value.type)}));
  hooks.store_to(format("$0_nd", {base}), value);
}

}  // namespace detail

namespace nd {

/// The layout is an argument of the kernel, so one kernel serves every rank, shape and stride.
template <detail::device_side Base>
class iterator : public detail::iterator_facade<iterator<Base>, detail::value_of<Base>,
                                                typename Base::reference> {
 public:
  iterator() = default;
  iterator(const Base& base, const layout& places)
      : places_(places), order_(places), lowest_(base + places.bounds().first) {}

  typename Base::reference operator*() const {
    const std::size_t number = detail::checked_index(order_.start, places_.size());
    return order_.is_dense ? *lowest_ : lowest_[places_.offset_of(number) - places_.bounds().first];
  }
  void advance(std::ptrdiff_t n) {
    order_.start += n;
    if (order_.is_dense) lowest_.advance(n);
  }
  std::ptrdiff_t distance_from(const iterator& other) const {
    return order_.start - other.order_.start;
  }

  detail::term emit_load(detail::range_hooks& hooks) const requires device_iterator<Base> {
    const std::string order = detail::nd_order(hooks.program());
    return detail::load_laid_out(hooks, order, detail::nested_reader(hooks.program(), lowest_),
                                 detail::type_of<detail::value_of<Base>>());
  }
  template <class Value>
  void emit_store(detail::range_hooks& hooks,
                  const detail::typed_term<Value>& value) const requires device_output<Base> {
    const std::string order = detail::nd_order(hooks.program());
    detail::store_laid_out(hooks, order, detail::nested_writer<Value>(hooks.program(), lowest_),
                           value);
  }
  void bind(detail::arguments& bound) const {
    bound.within_view(order_.start, places_.size(), !order_.is_dense && places_.may_repeat());
    if (order_.is_dense) {
      bound.value(order_);
      lowest_.bind(bound);
    } else {
      const auto [lowest, highest] = places_.bounds();
      bound.laid_out(lowest_, highest - lowest + 1, order_);
    }
  }

 private:
  layout places_{dims()};
  detail::nd_numbering order_;
  Base lowest_;  ///< In a dense view, it moves with the iterator, as any other base would.
};

}  // namespace nd
}  // namespace upsweep
