// The array expressions, as a user of upsweep would write them.

#include <upsweep/upsweep.hpp>

#include "cases/expressions.hpp"
#include "device_data.hpp"

namespace bench {
namespace {

using us::slice;

template <class T>
using iterator = us::buffer_iterator<T>;
using floats = iterator<float>;

template <class T>
auto slice_n(const iterator<T>& first, std::ptrdiff_t n) {
  return slice(first, first + n);
}

#define BENCH_CALL(target) us::target(slice(arguments...))

struct array_library : library {
  device_data* data;

  template <class T>
  auto begin(array which) const {
    return us::make_buffer_iterator<T>(data->buffer(which));
  }

  using library::pass;

  auto pass(form::scalar, const floats& first, const floats&) const {
    return std::tuple(us::scalar<float>(float{*first}, data->queue));
  }

  BENCH_FORWARD(sum, norm_1, norm_2, norm_inf, max_value)

  template <class T, class Factor>
  static void expression(const iterator<T>& y, const iterator<T>& last, const iterator<T>& z,
                         const iterator<T>& x, const Factor& a, const Factor& b) {
    slice_n(x, last - y) = slice(y, last) * a + slice_n(z, last - y) / b;
  }

  static void expression_update(const floats& x, const floats& last, const floats& y, float a) {
    slice(x, last) += a * slice_n(y, last - x);
  }

  static void select_sqrt(const floats& first, const floats& last, const floats& second,
                          const floats& third, const floats& fourth, const floats& out) {
    const auto n = last - first;
    const auto x = slice_n(first, n), y = slice_n(second, n);
    const auto z = slice_n(third, n), w = slice_n(fourth, n);
    slice_n(out, n) = us::select(x < y, us::sqrt(z * z + w * w), x);
  }

  static void stencil(const floats& x, const floats& last, const floats& out) {
    const auto n = last - x - 2;
    slice_n(out + 1, n) = slice_n(x, n) + slice_n(x + 2, n) - 2.F * slice_n(x + 1, n);
  }

  static void cube(const floats& first, const floats& last, const floats& out) {
    const auto x = slice(first, last);
    slice_n(out, last - first) = x * x * x;
  }

  static void mask(const floats& x, const floats& last, const floats& y, const iterator<u8>& out) {
    slice_n(out, last - x) = slice(x, last) < slice_n(y, last - x);
  }

  static void shifted_statement(const floats& x, const floats& last) {
    slice(x + 1, last) = slice(x, last - 1) * 2.F;
  }

  template <class T>
  static T array_dot(const iterator<T>& x, const iterator<T>& last, const iterator<T>& y) {
    return us::dot(slice(x, last), slice_n(y, last - x));
  }

  static float dot_with_itself(const floats& x, const floats& last) {
    return array_dot(x, last, x);
  }

  static void array_dot_to_device(const floats& x, const floats& last, const floats& y,
                                  const floats& out) {
    us::dot(slice(x, last), slice_n(y, last - x), out);
  }

  static statistics in_one_pass(const floats& first, const floats& last) {
    const auto x = slice(first, last);
    const auto [sum, min, max] =
        us::in_one_pass(us::lazy::sum(x), us::lazy::min_value(x), us::lazy::max_value(x));
    return {sum, min, max};
  }

  static auto count_mask(const floats& x, const floats& last, const floats& y) {
    return us::count(slice(x, last) < slice_n(y, last - x));
  }

  static float distance(const floats& x, const floats& last, const floats& y) {
    return us::norm_2(slice(x, last) - slice_n(y, last - x));
  }
};

}  // namespace

std::vector<test_case> upsweep_array_cases(device_data& data) {
  case_table<array_library> table{{{}, &data}, &data.host};
  add_expressions(table);
  return std::move(table.cases);
}

}  // namespace bench
