// Array expressions and their reductions.
#pragma once

#include "table.hpp"

namespace bench {

template <class Table>
void add_expressions(Table& t) {
  const auto x = range<float>(array::floats);
  const auto y = in<float>(array::more_floats);
  const auto wide_x = range<double>(array::doubles);
  const auto wide_y = in<double>(array::more_doubles);
  const auto normal = range<float>(array::normal_floats);
  const auto factor = in<float>(array::factors).only(1).as<form::scalar>();
  // Sums of one sign outgrow a float's integers, and a device's square root may be inexact.
  const auto rounded_x = x.within(1e-4);

  // With a power of two as the divisor, these are exact whether or not they are fused.
  t.add("expression/f32", BENCH_OF(expression), x, y, out<float>(), 3.F, 4.F);
  t.add("expression/f64", BENCH_OF(expression), wide_x, wide_y, out<double>(), 3.0, 4.0);
  t.add("expression_device_scalars/f32", BENCH_OF(expression), x, y, out<float>(), factor,
        factor.at(1));
  t.add("expression_update/f32", BENCH_OF(expression_update), in_place<float>(array::floats), y,
        3.F);

  t.add("array_dot/f32", BENCH_OF(array_dot), x, y);
  t.add("array_dot/f64", BENCH_OF(array_dot), wide_x, wide_y);
  t.add("array_dot_to_device/f32", BENCH_OF(array_dot_to_device), x, y, out<float>().only(1));
  t.add("sum/f32", BENCH_OF(sum), x);
  t.add("norm_1/f32", BENCH_OF(norm_1), rounded_x);
  t.add("norm_2/f32", BENCH_OF(norm_2), rounded_x);
  t.add("norm_2/f64", BENCH_OF(norm_2), wide_x.within(1e-14));
  t.add("norm_inf/f32", BENCH_OF(norm_inf), normal);
  t.add("max_value/f32", BENCH_OF(max_value), normal);
  t.add("in_one_pass/f32", BENCH_OF(in_one_pass), x);

  t.add("untuned/expression_select_sqrt/f32", BENCH_OF(select_sqrt), x, y, normal.as<form::first>(),
        in<float>(array::fractions), out<float>().within(1e-6));
  t.add("untuned/expression_stencil/f32", BENCH_OF(stencil), x, out<float>());
  t.add("untuned/expression_cube/f32", BENCH_OF(cube), x, out<float>());
  t.add("untuned/expression_mask/f32", BENCH_OF(mask), x, y, out<u8>());
  t.add("untuned/expression_shifted/f32", BENCH_OF(shifted_statement),
        in_place<float>(array::floats));
  t.add("untuned/array_count/f32", BENCH_OF(count_mask), x, y);
  t.add("untuned/array_sum/u32", BENCH_OF(sum), range());
  t.add("untuned/array_dot_with_itself/f32", BENCH_OF(dot_with_itself), rounded_x);
  t.add("untuned/array_distance/f32", BENCH_OF(distance), rounded_x, y);
}

}  // namespace bench
