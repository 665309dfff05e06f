// What the sorting skeletons know of a call: a range that they sort in place, and its order.
#pragma once

#include <upsweep/iterator/concepts.hpp>
#include <upsweep/skeleton/layout.hpp>
#include <upsweep/skeleton/overlap.hpp>

namespace upsweep::detail::skeleton {

struct sort_traits {
  std::size_t item_bytes;
  unsigned key_bits;  ///< 0 if items can only be compared.
  bool ties_differ;   ///< Whether equivalent items can be told apart, and so must keep their order.

  std::size_t bits_bytes() const noexcept { return key_bits > 32 ? 8 : 4; }
};

/// Its hooks read the range as `input`, write it as `output`, and compare its `item_t`s.
template <class It, class Order>
struct sort_job {
  using item = value_of<It>;
  static constexpr sort_traits traits{sizeof(item), Order::key_bits, Order::ties_differ};

  void bind(arguments& bound, std::uint64_t n) const {
    bound.range(first, n, access::read);
    order.bind(bound);
    bound.range(first, n, access::write);
  }

  void define(program_text& program) const {
    program.alias("item_t", type_of<item>());
    program.constant("KEY_BITS", traits.key_bits);
    program.constant("TIES_DIFFER", traits.ties_differ);
    define_reader<item>(program, "input", first);
    order.template define<item>(program);
    define_writer<item>(program, "output", first);
  }

  const It& first;
  const Order& order;
};

/// Items that share memory would change as others move.
inline void refuse_overlaps(const kernel_call& call) {
  for (const stream& a : call.streams()) {
    for (const stream& b : call.streams()) {
      if (a.use != access::write || b.use != access::write) continue;
      if (a.overlaps(b) && !a.coincides_with(b)) {
        fail<invalid_argument>(
            "the ranges that are sorted together overlap. Give keys and values their own memory.");
      }
    }
  }
}

/// Keeps items and their keys from changing as other items move.
inline void guard_items(kernel_call& call) {
  refuse_overlaps(call);
  protect_inputs(call);
  protect_captures(call);
}

}  // namespace upsweep::detail::skeleton
