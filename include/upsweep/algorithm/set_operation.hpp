// What the operations on sorted sets share.
#pragma once

#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/algorithm/reply.hpp>
#include <upsweep/functional/order.hpp>
#include <upsweep/skeleton/merge.hpp>

namespace upsweep::detail {

template <class In, class Second, class Out, class Compare, class... End>
auto set_operation(const skeleton::set_rule& keeps, const skeleton::sized<In>& first,
                   const skeleton::sized<Second>& second, const Out& out, const Compare& compare,
                   const End&... end) {
  const std::uint64_t most = keeps.most_kept(first.size, second.size);
  reply reply(most, end...);
  skeleton::merge_by_rule(first, second, out, order_of(compare), &keeps, reply);
  // Unsorted keys can be counted twice.
  return reply.position(out, [=](auto kept) { return upsweep::select(kept < most, kept, most); });
}

}  // namespace upsweep::detail
