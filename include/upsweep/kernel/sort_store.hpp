// Where a sort's items are between its passes: in spare memory or, if that is null, at home in the
// user's range.
#pragma once

#include <upsweep/codegen/program_text.hpp>

namespace upsweep::detail::kernels {

inline constexpr kernel_file sort_store{"sort_store.hpp", __LINE__, R"CL(
typedef global item_t* store_t;
#define HOME ((store_t)0)

#if PTX  // or the compiler adds `first` again for each element that is scattered
#undef ELEMENTS_FROM
#define ELEMENTS_FROM(buffer, first) \
  ({ __typeof__(buffer) from = buffer + first; asm("" : "+l"(from)); from; })
#endif

// Whether this work-item has one of `count` items in `row`. In this form, a compiler finds nothing
// to keep in a register for each row.
#define HAS_ROW(row, count) ((int)(row * GROUP_SIZE) < (int)(count) - (int)ITEM)

INLINE item_t item_at(const env_t* env, store_t store, ulong i) {
  return store != HOME ? store[i] : input_at(env, i);
}

// These run their statements with GET(i) or PUT(i, item) for one store, and so branch only once.
#define GET(i) (is_home ? input_at(env, i) : spare[i])
#define PUT(i, item) if (is_home) output_put(env, i, item); else spare[i] = item;
#define WITH_STORE(store, statements) {                                            \
    const store_t spare = store;                                                   \
    if (spare == HOME) {                                                           \
      const bool is_home = true;                                                   \
      statements                                                                   \
    } else {                                                                       \
      const bool is_home = false;                                                  \
      statements                                                                   \
    }                                                                              \
  }

// A tile's items: `first_count` from `first` on, and the rest of `count` from `second` on.
typedef struct { ulong first, second; uint first_count, count; } load_t;

INLINE load_t load_of(ulong first, uint count) { return (load_t){first, first, count, count}; }

// Sorts the items of one work-item stably. Bit j of `joined` lets items j and j + 1 change places.
#define SORT_HELD(held, count, joined)                                             \
  UNROLL for (uint round = 0; round < count; ++round) {                            \
    UNROLL for (uint j = round % 2; j + 1 < count; j += 2) {                       \
      const item_t a = held[j], b = held[j + 1];                                   \
      const bool swaps = BIT(joined, j) && precedes(env, b, a);                    \
      held[j] = swaps ? b : a;                                                     \
      held[j + 1] = swaps ? a : b;                                                 \
    }                                                                              \
  }
)CL"};

}  // namespace upsweep::detail::kernels
