// Cases that sort, or select by rank.
#pragma once

#include "table.hpp"

namespace bench {

/// A place in the first output, as the middle or the last argument of an in-place call.
inline auto position(double share) { return out().part(share, share); }

template <class Table>
void add_sorting(Table& t) {
  const auto keys = in_place(array::uniform);
  const auto first = keys.as<form::first>();
  const auto segmented = keys.as<form::fitted>();
  const auto last = position(1);
  const auto values = in_place(array::ascending, array::second_output).as<form::first>();
  const auto normal = range<float>(array::normal_floats);
  const auto add_sort = [&t](const char* name, auto range) { t.add(name, BENCH_OF(sort), range); };
  const auto add_by_key = [&t](const char* name, auto range, auto payload) {
    t.add(name, BENCH_OF(sort_by_key), range, payload);
  };
  const auto add_segmented = [&](const char* name, array offsets) {
    t.add(name, BENCH_OF(segmented_sort), segmented, range(offsets));
  };
  const auto add_nth_element = [&](const char* name, operand<u32, form::first> nth) {
    t.add(name, BENCH_OF(nth_element), first, nth.ordering(order::around), last);
  };

  add_sort("sort/u32", keys);
  add_sort("sort_normal/f32", in_place<float>(array::normal_floats));
  add_sort("sort_sorted/u32", in_place(array::sorted));
  add_sort("sort_reversed/u32", in_place(array::descending));
  add_sort("sort_equal/u32", in_place(array::zeros));
  add_sort("sort_few/u32", in_place(array::few_values));
  add_sort("sort_clustered/u32", in_place(array::clustered));
  add_sort("sort_zipf/u32", in_place(array::zipf));
  add_sort("sort_sparse/u32", in_place(array::sparse_bits));
  add_sort("sort/u64", in_place<u64>(array::uniform));
  add_sort("sort_zipf/u64", in_place<u64>(array::zipf_u64));
  add_sort("sort_normal/f64", in_place<double>(array::normal_doubles));

  add_by_key("sort_by_key/u32", keys, values);
  add_by_key("sort_by_key_normal/f32", in_place<float>(array::normal_floats), values);
  add_by_key("sort_by_key_few/u32", in_place(array::few_values), values);
  add_by_key("sort_by_key_clustered/u32", in_place(array::clustered), values);
  add_by_key("sort_by_key_zipf/u32", in_place(array::zipf), values);

  t.add("sort_function/u32", BENCH_OF(sort), keys, less_in_c{});
  t.add("sort_by_key_function/u32", BENCH_OF(sort_by_key), keys, values, less_in_c{});

  add_segmented("segmented_sort/u32", array::offsets_64);
  add_segmented("segmented_sort_of_4/u32", array::offsets_4);
  add_segmented("segmented_sort_of_4096/u32", array::offsets_4096);
  add_segmented("segmented_sort_zipf/u32", array::offsets_zipf);
  add_segmented("segmented_sort_huge/u32", array::offsets_huge);
  t.add("segmented_sort_by_key/u32", BENCH_OF(segmented_sort_by_key), segmented, values,
        range(array::offsets_64));

  t.add("top_k/u32", BENCH_OF(top_k), range(array::uniform), std::size_t{100}, out().only(100));
  add_nth_element("nth_element/u32", position(0).at(100));
  add_nth_element("nth_element_median/u32", position(0.5));
  t.add("partial_sort/u32", BENCH_OF(partial_sort), first,
        position(0).at(1000).ordering(order::before), last);

  add_sort("untuned/sort/u8", in_place<u8>(array::uniform));
  add_sort("untuned/sort/u16", in_place<u16>(array::uniform));
  add_sort("untuned/sort_offset/u32", keys.at(1));
  add_sort("untuned/sort_fractions/f32", in_place<float>(array::fractions));
  add_sort("untuned/sort_nine_digits/u32", in_place(array::nine_digits));
  t.add("untuned/sort_descending/u32", BENCH_OF(sort), keys, greater{});
  t.add("untuned/sort_by_member/struct12", BENCH_OF(sort_by_x), in_place<struct12>(array::uniform));
  add_by_key("untuned/sort_by_key/u64", in_place<u64>(array::uniform), values);
  add_by_key("untuned/sort_by_key_payload/struct40", keys,
             in_place<struct40>(array::bits, array::second_output).as<form::first>());
  t.add("untuned/argsort/f32", BENCH_OF(argsort), normal, out());
  t.add("untuned/top_k_1_percent/f32", BENCH_OF(top_k), normal, of_n<std::size_t>{0.01},
        out<float>().part(0, 0.01));
  t.add("untuned/partial_sort_copy/u32", BENCH_OF(partial_sort_copy), range(array::uniform),
        out().only(1000).as<form::first_last>());
  t.add("untuned/is_permutation/u32", BENCH_OF(is_permutation), range(array::shuffle),
        range(array::ascending));
}

}  // namespace bench
