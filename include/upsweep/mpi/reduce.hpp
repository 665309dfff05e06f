// Folds a range that is spread across ranks.
#pragma once

#include <upsweep/mpi/exchange.hpp>
#include <upsweep/piecewise/running_total.hpp>
#include <upsweep/skeleton/staging.hpp>

namespace upsweep {
namespace detail {

/// What a rank's elements come to, from its last segment head on.
template <class T>
struct rank_total {
  T value{};
  bool has_elements = false;
  bool has_head = false;
};

/// Has `total` take in what these ranks give to the ones after them.
template <class Total, class T>
void add_ranks(Total& total, std::span<const rank_total<T>> before, const command_queue& queue) {
  const auto values = std::make_unique<T[]>(before.size());
  std::size_t count = 0;
  for (const rank_total<T>& each : before) {
    if (each.has_head) count = 0;
    if (each.has_elements) values[count++] = each.value;
  }
  if (count == 0) return;
  const auto on_device = stage_for<T>(queue, count);
  upload(values.get(), count, on_device, queue);
  total.add(on_device, count, queue);
}

}  // namespace detail

namespace mpi {

/// The fold of `init` and all elements, in the order of the ranks. Each rank gets the same result.
///
///     std::uint64_t total = mpi::reduce(ranks, sizes, std::uint64_t{0});
template <device_iterator In, value_argument T = detail::value_of<In>, device_function Op = plus<>>
auto reduce(const communicator& ranks, const In& first, const In& last, const T& init = {},
            const Op& op = {}) {
  using running = detail::running_total<In, Op, T, void>;
  using part = detail::rank_total<typename running::value_type>;
  std::optional<running> total;
  command_queue queue;
  const std::vector<part> parts = detail::from_each(ranks, [&] {
    const std::uint64_t n = detail::length_of(first, last);
    detail::arguments bound;
    detail::skeleton::fold<In, Op, T, void>(first, init, op).bind(bound, n);
    queue = detail::queue_on_rank(ranks, bound);
    total.emplace(init, op);
    return n == 0 ? part{} : part{total->fold(total->as_totals(first), n, queue), true};
  });

  // One rank folds them, since devices that differ may round differently.
  typename running::value_type result{};
  ranks.together([&] {
    if (ranks.rank() != 0) return;
    detail::add_ranks(*total, std::span(parts), queue);
    result = *total->value();
  });
  MPI_Bcast(&result, sizeof(result), MPI_BYTE, 0, ranks.get());
  return result;
}

UPSWEEP_MPI_RANGE_FORM(reduce)

}  // namespace mpi
}  // namespace upsweep
