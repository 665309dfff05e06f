// Copies a range in a random order.
#pragma once

#include <bit>
#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/functional/formula.hpp>
#include <upsweep/iterator/routine.hpp>
#include <upsweep/kernel/shuffle.hpp>
#include <upsweep/random/philox.hpp>

namespace upsweep {
namespace detail {

/// A random permutation of a few more than `n` indices, as a function of one.
inline auto random_permutation(std::uint64_t n, philox& engine) {
  // The grid is nearly square. Two cells of a row stay together in one round of 2^bits, so small
  // grids are avoided, and get more rounds.
  constexpr cl_uint least_bits = 4;
  const cl_uint bits = std::max<cl_uint>(std::bit_width(n) / 2, least_bits);
  const auto rows = std::max<cl_uint>(divide_up(n, std::uint64_t{1} << bits), 1 << least_bits);
  const cl_uint rounds = 2 + divide_up(24, bits);
  const uint4_ key{engine(), engine(), engine(), engine()};
  return formula<kernels::grid_permutation, cl_ulong>(_1, key, rows, bits, rounds);
}

}  // namespace detail

/// The order depends only on the length and on the engine, which moves on by four outputs. Returns
/// the end of the output, which may be the input.
template <device_iterator In, device_output Out>
Out shuffle_copy(const In& first, const In& last, const Out& out, philox& engine,
                 queue_ref queue = {}) {
  const std::uint64_t n = detail::length_of(first, last);
  philox moved_on = engine;
  const auto shuffled = detail::routine<detail::kernels::shuffled, detail::value_of<In>>(
      detail::side_range<In>{first, n}, detail::number_part{n},
      detail::hook_for<cl_ulong, cl_ulong>(detail::random_permutation(n, moved_on)));
  detail::skeleton::map(shuffled, n, out, queue);
  engine = moved_on;
  return detail::after(out, n);
}

template <device_iterator In, device_output Out>
Out shuffle_copy(const In& first, const In& last, const Out& out, philox&& engine,
                 queue_ref queue = {}) {
  return upsweep::shuffle_copy(first, last, out, engine, queue);
}

UPSWEEP_RANGE_FORM(shuffle_copy)
UPSWEEP_USAGE(shuffle_copy, writes, "first, last, out, upsweep::philox(seed)")

}  // namespace upsweep
