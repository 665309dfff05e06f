// Copies each element to one of two outputs.
#pragma once

#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/algorithm/reply.hpp>
#include <upsweep/functional/compose.hpp>
#include <upsweep/iterator/facade.hpp>
#include <upsweep/skeleton/compact.hpp>

namespace upsweep {
namespace detail {

template <class In, class Out, class OtherOut, class Predicate>
void split_by(const In& first, std::uint64_t n, const Out& out_true, const OtherOut& out_false,
              const Predicate& predicate, skeleton::answer& kept) {
  skeleton::compact<false>(first, n, detail::compose(predicate, _2), out_true, kept,
                           skeleton::split_others<OtherOut>{out_false});
}

}  // namespace detail

/// Keeps the order in both, and returns their ends.
template <device_iterator In, device_output Out, device_output OtherOut, device_function Predicate,
          ending... End>
auto partition_copy(const In& first, const In& last, const Out& out_true, const OtherOut& out_false,
                    const Predicate& predicate, const End&... end) {
  const std::uint64_t n = detail::length_of(first, last);
  detail::reply reply(n, end...);
  detail::split_by(first, n, out_true, out_false, predicate, reply);
  return reply.ends(out_true, out_false, [=](auto kept) { return n - kept; });
}

UPSWEEP_RANGE_FORM(partition_copy)
UPSWEEP_USAGE(partition_copy, writes, "first, last, out_true, out_false, predicate")

}  // namespace upsweep
