// The select skeleton: the first k items of a stable sort, without sorting the others.
#pragma once

#include <upsweep/skeleton/map.hpp>
#include <upsweep/skeleton/select_steps.hpp>
#include <upsweep/skeleton/sort.hpp>

namespace upsweep::detail::skeleton {

/// Whether one group's sort of `n` items is quicker than the launches of a selection.
inline bool is_quicker_to_sort(std::uint64_t n, std::size_t item_bytes,
                               const command_queue& queue) {
  const tile_policy policy = workspace::of(queue.state())->tuned.select;
  return n <= policy.group_size * policy.item_bytes / item_bytes;
}

/// Copies the first `k` of `n` items to `kept`, in the order that they have in the input.
template <class In, class Order>
void select_copy(const In& first, std::uint64_t n, std::uint64_t k, const Order& order,
                 const buffer& kept, const command_queue& queue) {
  using item = value_of<In>;
  arguments bound;
  bound.range(first, n, access::read);
  order.bind(bound);
  const auto define = [&](program_text& program) {
    program.constant("KEY_BITS", Order::key_bits);
    define_reader<item>(program, "input", first);
    order.template define<item>(program);
  };
  kernel_call call(bound, queue);
  select_steps(call, n, k, false, {sizeof(item), Order::key_bits, true}, define).choose(kept.get());
}

/// Writes the first `k` of `n` items, sorted, where `k <= n`.
template <class In, class Out, class Compare, class Projection>
void select_sorted(const In& first, std::uint64_t n, std::uint64_t k, const Out& out,
                   const Compare& compare, const Projection& projection, queue_ref given) {
  using item = value_of<In>;
  if (k == 0) return;
  arguments bound;
  bound.range(first, n, access::read);
  bound.range(out, k, access::write);
  const command_queue queue = choose_queue(given, bound);
  with_sort_order<item>(compare, projection, [&]<class Order>(const Order& order) {
    const bool selects =
        Order::key_bits != 0 && k <= n / 2 && !is_quicker_to_sort(n, sizeof(item), queue);
    const temporary room(queue.state(), selects ? k : n, sizeof(item));
    const buffer_iterator<item> kept(room.memory(), 0);
    if (!selects) {
      skeleton::map(first, n, kept, queue);
    } else if constexpr (Order::key_bits != 0) {
      skeleton::select_copy(first, n, k, order, room.memory(), queue);
    }
    skeleton::sort(kept, selects ? k : n, order, queue);
    skeleton::map(kept, k, out, queue);
  });
}

/// What `select_in_place` does for the items that it moves to the front.
enum class front_order : bool { last_in_place, sorted };

/// Moves the first `k` of `n` items to the front, where `k <= n`.
template <front_order Front, class It, class Compare>
void select_in_place(const It& first, std::uint64_t n, std::uint64_t k, const Compare& compare,
                     queue_ref given) {
  using item = value_of<It>;
  if (k == 0) return;
  const command_queue queue = queue_of(first, n, given);
  with_sort_order<item>(compare, argument<0>{}, [&]<class Order>(const Order& order) {
    // To choose, move and sort more than an eighth takes about as long as to sort all.
    if (Order::key_bits == 0 || is_quicker_to_sort(n, sizeof(item), queue) ||
        (Front == front_order::sorted && k > n / 8)) {
      skeleton::sort(first, n, order, queue);
    } else if constexpr (Order::key_bits != 0) {
      const sort_job<It, Order> job{first, order};
      arguments bound;
      job.bind(bound, n);
      const auto define = [&](program_text& program) { job.define(program); };
      kernel_call call(bound, queue);
      guard_items(call);
      const select_steps steps(call, n, k, true, job.traits, define);
      const buffer kept = Front == front_order::sorted ? call.scratch(k, sizeof(item)) : buffer();
      steps.choose(kept.get());
      if constexpr (Front == front_order::sorted) {
        skeleton::sort(buffer_iterator<item>(kept, 0), k, order, queue);
      }
      steps.move_to_front(kept.get());
    }
  });
}

/// The position of `middle` in a range of `n` elements.
template <class It>
std::uint64_t position_within(const It& first, const It& middle, std::uint64_t n) {
  const std::int64_t position = middle - first;
  if (position < 0 || static_cast<std::uint64_t>(position) > n) {
    fail<invalid_argument>("the middle iterator is at position $0 of a range of $1 elements",
                           {position, n});
  }
  return static_cast<std::uint64_t>(position);
}

}  // namespace upsweep::detail::skeleton
