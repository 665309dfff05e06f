// Scans a range that is spread across ranks. Each rank writes the results for its own elements.
#pragma once

#include <upsweep/mpi/reduce.hpp>
#include <upsweep/piecewise/scan.hpp>

namespace upsweep {
namespace detail {

template <skeleton::scan_kind Kind, class In, class Out, class Init, class Function,
          class Segments = skeleton::unsegmented>
Out scan_ranks(const mpi::communicator& ranks, const In& first, const In& last, const Out& out,
               const Init& init, const Function& function, const Segments& cuts = {}) {
  using scanning = piecewise_scan<Kind, In, Out, Init, Function, Segments>;
  using part = rank_total<typename scanning::total::value_type>;
  const scanning scan(first, out, init, function, cuts);
  std::optional<typename scanning::total> total;
  typename scanning::piece piece{};
  command_queue queue;

  const std::vector<part> parts = from_each(ranks, [&] {
    const std::uint64_t n = length_of(first, last);
    skeleton::bind_scan(first, n, out, init, function, cuts, [&](arguments& bound, auto&&...) {
      skeleton::refuse_shifted_output(bound);
      queue = queue_on_rank(ranks, bound);
    });
    if (n == 0) return part{};
    total.emplace(init, function);
    const typename scanning::key any_flag{};
    piece = scan.survey(0, n, ranks.rank() != 0 ? &any_flag : nullptr, queue);
    const bool is_last = ranks.rank() + 1 == ranks.size();
    return is_last ? part{}
                   : part{total->fold(scan.tail_of(piece), n - piece.tail, queue), true,
                          piece.has_head()};
  });

  ranks.together([&] {
    if (piece.to == 0) return;
    const auto before = std::span(parts).first(ranks.rank());
    if (std::ranges::none_of(before, &part::has_elements)) piece.first_head = 0;
    if (piece.first_head != 0) add_ranks(*total, before, queue);
    scan.write(piece, *total, queue);
    queue.finish();
  });
  return after(out, piece.to);
}

}  // namespace detail

namespace mpi {

/// `out[i]` is the fold of the elements on all earlier ranks, and of this one's up to `i`. Returns
/// the end of the output, which may be the input.
template <device_iterator In, device_output Out, device_function Op = plus<>>
Out inclusive_scan(const communicator& ranks, const In& first, const In& last, const Out& out,
                   const Op& op = {}) {
  return detail::scan_ranks<detail::skeleton::scan_kind::inclusive>(
      ranks, first, last, out, detail::skeleton::no_initial{}, op);
}

template <device_iterator In, device_output Out, device_function Op, value_argument T>
Out inclusive_scan(const communicator& ranks, const In& first, const In& last, const Out& out,
                   const Op& op, const T& init) {
  return detail::scan_ranks<detail::skeleton::scan_kind::inclusive>(ranks, first, last, out, init,
                                                                    op);
}

/// All ranks pass the same `init`, which counts once.
///
///     mpi::exclusive_scan(ranks, sizes, offsets.begin(), std::uint64_t{0});
template <device_iterator In, device_output Out, value_argument T = detail::value_of<In>,
          device_function Op = plus<>>
Out exclusive_scan(const communicator& ranks, const In& first, const In& last, const Out& out,
                   const T& init = {}, const Op& op = {}) {
  return detail::scan_ranks<detail::skeleton::scan_kind::exclusive>(ranks, first, last, out, init,
                                                                    op);
}

/// A segment starts at each flag that is not zero, and goes on from one rank to the next.
template <device_iterator In, device_iterator Flags, device_output Out, device_function Op = plus<>>
Out segmented_inclusive_scan(const communicator& ranks, const In& first, const In& last,
                             const Flags& head_flags, const Out& out, const Op& op = {}) {
  return detail::scan_ranks<detail::skeleton::scan_kind::inclusive>(
      ranks, first, last, out, detail::skeleton::no_initial{}, op,
      detail::skeleton::by_flags(head_flags));
}

/// An exclusive scan that starts again from `init` at each flag.
template <device_iterator In, device_iterator Flags, device_output Out, value_argument T,
          device_function Op = plus<>>
Out segmented_exclusive_scan(const communicator& ranks, const In& first, const In& last,
                             const Flags& head_flags, const Out& out, const T& init,
                             const Op& op = {}) {
  return detail::scan_ranks<detail::skeleton::scan_kind::exclusive>(
      ranks, first, last, out, init, op, detail::skeleton::by_flags(head_flags));
}

UPSWEEP_MPI_RANGE_FORM(inclusive_scan)
UPSWEEP_MPI_RANGE_FORM(exclusive_scan)
UPSWEEP_MPI_RANGE_FORM(segmented_inclusive_scan)
UPSWEEP_MPI_RANGE_FORM(segmented_exclusive_scan)

}  // namespace mpi
}  // namespace upsweep
