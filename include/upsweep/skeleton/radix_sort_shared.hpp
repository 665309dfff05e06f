// The radix sort under the GPU policy. Only the device sees the keys, so the host launches all that
// any route may need, and each launch finds out whether it has work.
#pragma once

#include <upsweep/skeleton/merge_sort.hpp>
#include <upsweep/skeleton/radix_layout.hpp>

namespace upsweep::detail::skeleton {

/// Its positions have 32 bits, and its tables take some local memory.
inline bool fits_shared_radix_sort(const sort_call& sort) {
  return sort.n <= 0xf000'0000 && sort.call.work().traits.local_bytes >= 32 << 10;
}

inline void run_shared_radix_sort(const sort_call& sort) {
  constexpr std::size_t radix = radix_layout::radix;
  kernel_call& call = sort.call;
  const workspace& work = call.work();
  const radix_layout layout(sort);
  // All are built at once, so that a new length builds nothing.
  const compiled_kernel& guess = layout.guess();
  const compiled_kernel& survey = layout.survey();
  const compiled_kernel* const count = work.tuned.single_pass ? nullptr : &layout.count();
  const compiled_kernel& pass = layout.pass();
  const compiled_kernel& finish = layout.finish();
  if (sort.segments == 0 && merge_sort(sort).run_if_one_tile()) return;

  const auto n = static_cast<cl_uint>(sort.n);
  const std::uint64_t mean = sort.mean_length();
  const std::size_t units = work.traits.units;
  const auto digits = static_cast<cl_uint>(sort.kind.key_bits / 8);

  const auto capacity = static_cast<cl_uint>(finish.shape.elements());
  const auto fill = static_cast<cl_uint>(radix_layout::fill_of(capacity));
  const auto most_buckets = static_cast<cl_uint>(2 * layout.counters());
  const std::size_t buckets = std::min<std::size_t>(n / fill + radix, most_buckets);
  const std::size_t finishes = std::min<std::size_t>(
      divide_up(mean, fill), 8 * units * layout.finishes_per_unit(finish.shape));

  const std::size_t surveys = std::min<std::size_t>(divide_up(mean, survey.shape.elements()),
                                                    units * layout.surveys_per_unit());
  const auto copies = static_cast<cl_uint>(std::bit_floor(std::clamp<std::size_t>(
      std::min<std::size_t>(layout.counters(), mean / surveys / 16) / (digits * radix), 1, 32)));

  // A short range has short tiles, so that all compute units get some.
  const std::uint64_t most_movers = most_groups(work, layout.pass_policy());
  const std::size_t group = pass.shape.group_size;
  const auto tile_items = static_cast<cl_uint>(
      group * std::clamp<std::uint64_t>(divide_up(mean, group * most_movers),
                                        divide_up(pass.shape.rows, 3), pass.shape.rows));
  if (divide_up(n, tile_items) >= 1 << 22) return merge_sort(sort).run();  // too many to post for
  const std::uint64_t movers = std::min(divide_up(mean, tile_items), most_movers);
  const auto passes_each = static_cast<cl_uint>(count == nullptr && uses_ptx(work) ? digits : 1);
  const auto post_words =
      static_cast<cl_uint>((count != nullptr ? movers : divide_up(n, tile_items)) * radix *
                           layout.post_bytes() / sizeof(cl_uint));

  cl_mem spare = call.scratch(n, sort.kind.item_bytes).get();
  cl_mem posts = call.scratch(post_words, sizeof(cl_uint)).get();
  cl_mem plan = call.scratch(radix_layout::plan_words + 3 * buckets, sizeof(cl_uint)).get();

  submission commands(call.queue());
  for (cl_uint segment = 0; segment < sort.parts(); ++segment) {
    const auto launch = [&](const compiled_kernel& kernel, std::size_t groups,
                            kernel_call::parameters own) {
      call.launch(commands, kernel, groups, {plan, n, segment}, own);
    };
    launch(guess, std::min<std::size_t>(1 + post_words / 8192, 2 * units),
           {fill, most_buckets, posts, post_words, tile_items});
    for (const cl_int again : {0, 1}) launch(survey, surveys, {capacity, copies, again});
    for (cl_uint first = 0; first < digits; first += passes_each) {
      if (count != nullptr) launch(*count, movers, {spare, tile_items, posts, first});
      launch(pass, movers, {spare, tile_items, posts, first, first + passes_each});
    }
    launch(finish, finishes, {spare});
  }
}

}  // namespace upsweep::detail::skeleton
