// Histograms and other statistics.
#pragma once

#include "table.hpp"

namespace bench {

template <class Table>
void add_statistics(Table& t) {
  const auto add_histogram = [&t](const char* name, auto input, int bins, auto high) {
    t.add(name, BENCH_OF(histogram), input, bins, decltype(high){0}, high,
          out().only(bins).whole());
  };
  const auto bytes = range<u8>(array::uniform);
  const auto numbers = range(array::nine_digits);
  const auto fractions = range<float>(array::fractions);
  constexpr u32 billion = 1'000'000'000;
  constexpr int million = 1 << 20;

  add_histogram("histogram_256/u8", bytes, 256, 256);
  add_histogram("histogram_256_equal/u8", range<u8>(array::zeros), 256, 256);
  add_histogram("histogram_256_skewed/u8", range<u8>(array::sparse_bits), 256, 256);
  add_histogram("histogram_16/u32", numbers, 16, billion);
  add_histogram("histogram_256/u32", numbers, 256, billion);
  add_histogram("histogram_4096/u32", numbers, 4096, billion);
  add_histogram("histogram_256_equal/u32", range(array::zeros), 256, billion);
  add_histogram("histogram_4096_zipf/u32", range(array::zipf), 4096, 4096U);
  add_histogram("histogram_16/f32", fractions, 16, 1.F);
  add_histogram("histogram_256/f32", fractions, 256, 1.F);
  add_histogram("histogram_4096/f32", fractions, 4096, 1.F);
  add_histogram("histogram_million/u32", numbers, million, billion);
  add_histogram("histogram_million_zipf/u32", range(array::zipf), million, u32{million});
  t.add("histogram_edges_256/f32", BENCH_OF(histogram), fractions,
        range<float>(array::edges).only(257), out().only(256).whole());
  t.add("variance/f32", BENCH_OF(variance), fractions.within(1e-4));
  t.add("variance/f64", BENCH_OF(variance), range<double>(array::normal_doubles).within(1e-9));
  t.add("nonzero/u8", BENCH_OF(indices_of_nonzero), range<u8>(array::flags), out());
  t.add("nonzero/f32", BENCH_OF(indices_of_nonzero), range<float>(array::floats), out());

  add_histogram("untuned/histogram_offset/u8", bytes.at(1), 256, 256);
  add_histogram("untuned/histogram_30000/u32", numbers, 30'000, billion);
  add_histogram("untuned/histogram_million_equal/u32", range(array::zeros), million, billion);
  add_histogram("untuned/histogram_million_sorted/u32", range(array::ascending), million, 1U << 28);
  t.add("untuned/variance/u32", BENCH_OF(variance), numbers.within(1e-9));
  t.add("untuned/variance_offset/u8", BENCH_OF(variance), bytes.at(1).within(1e-9));
}

}  // namespace bench
