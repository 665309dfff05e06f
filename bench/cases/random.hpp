// Random numbers. Each library uses its default engine, so only what must hold for any is checked.
#pragma once

#include "table.hpp"

namespace bench {

template <class Table>
void add_random(Table& t) {
  const auto written = range<float>(array::output).reading(0);
  t.add("random_uniform/f32", BENCH_OF(random_uniform), written.drawn(0.5, 1.0 / 12));
  t.add("random_normal/f32", BENCH_OF(random_normal), written.drawn(0, 1));
  t.add("shuffle/u32", BENCH_OF(shuffle), in_place().ordering(order::nowhere));
}

}  // namespace bench
