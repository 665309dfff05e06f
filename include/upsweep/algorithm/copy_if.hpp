// Copies the elements that satisfy a predicate.
#pragma once

#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/algorithm/reply.hpp>
#include <upsweep/functional/members.hpp>
#include <upsweep/iterator/transform_output_iterator.hpp>
#include <upsweep/iterator/zip_iterator.hpp>
#include <upsweep/skeleton/compact.hpp>
#include <upsweep/stream/host_form.hpp>

namespace upsweep {

/// Keeps their order, and returns the end of the output, which need hold only what is kept.
///
///     positive.erase(copy_if(x, positive.begin(), _1 > 0), positive.end());
template <device_iterator In, device_output Out, device_function Predicate, ending... End>
auto copy_if(const In& first, const In& last, const Out& out, const Predicate& keep,
             const End&... end) {
  const std::uint64_t n = detail::length_of(first, last);
  detail::reply reply(n, end...);
  detail::skeleton::compact<false>(first, n, detail::compose(keep, _2), out, reply);
  return reply.position(out);
}

/// Keeps `first[i]` where `keep(stencil[i])` holds.
template <device_iterator In, device_iterator Stencil, device_output Out, device_function Predicate,
          ending... End>
auto copy_if(const In& first, const In& last, const Stencil& stencil, const Out& out,
             const Predicate& keep, const End&... end) {
  const std::uint64_t n = detail::length_of(first, last);
  detail::reply reply(n, end...);
  detail::skeleton::compact<false>(
      upsweep::make_zip_iterator(first, stencil), n, detail::compose(keep, upsweep::get<1>(_2)),
      upsweep::make_transform_output_iterator(out, upsweep::get<0>()), reply);
  return reply.position(out);
}

UPSWEEP_HOST_FORM(copy_if, pack)
UPSWEEP_RANGE_FORM(copy_if)
UPSWEEP_USAGE(copy_if, writes, "first, last, [stencil,] out, predicate")

}  // namespace upsweep
