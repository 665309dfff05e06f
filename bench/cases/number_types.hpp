// Halves and complex numbers, which are passed as integers of their size.
#pragma once

#include "table.hpp"

namespace bench {

template <class Table>
void add_number_types(Table& t) {
  const auto halves = range<u16>(array::halves);
  const auto complexes = range<u64>(array::floats);
  t.add("untuned/transform/f16", BENCH_OF(transform_halves), halves, out<u16>(), 3.F);
  t.add("untuned/reduce/f16", BENCH_OF(reduce_halves), halves);
  t.add("untuned/transform/c64", BENCH_OF(transform_complexes), complexes, out<u64>(), 3.F);
  t.add("untuned/reduce/c64", BENCH_OF(reduce_complexes), complexes);
}

}  // namespace bench
