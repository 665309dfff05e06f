// The array expressions, for libraries that take functions of elements. C++17, for nvcc.
#pragma once

#include <cmath>
#include <limits>
#include <type_traits>

#include "functions.hpp"

namespace bench {

/// `Factor` is `T`, or a pointer to one.
template <class T, class Factor>
struct scaled_sum {
  Factor a, b;
  BENCH_HOST_DEVICE T operator()(T y, T z) const {
    if constexpr (std::is_pointer_v<Factor>) {
      return y * *a + z / *b;
    } else {
      return y * a + z / b;
    }
  }
};

struct add_scaled {
  float a;
  BENCH_HOST_DEVICE float operator()(float x, float y) const { return x + a * y; }
};

struct length_if_less {
  BENCH_HOST_DEVICE float operator()(float x, float y, float z, float w) const {
    return x < y ? std::sqrt(z * z + w * w) : x;
  }
};

struct second_difference {
  BENCH_HOST_DEVICE float operator()(float before, float x, float after) const {
    return before + after - 2 * x;
  }
};

struct cubed {
  BENCH_HOST_DEVICE float operator()(float x) const { return x * x * x; }
};

struct twice {
  BENCH_HOST_DEVICE float operator()(float x) const { return x * 2; }
};

struct one_if_less {
  BENCH_HOST_DEVICE u32 operator()(float x, float y) const { return x < y ? 1 : 0; }
};

struct times {
  template <class T>
  BENCH_HOST_DEVICE T operator()(T x, T y) const {
    return x * y;
  }
};

struct magnitude {
  BENCH_HOST_DEVICE float operator()(float x) const { return std::fabs(x); }
};

struct squared_difference {
  BENCH_HOST_DEVICE float operator()(float x, float y) const { return (x - y) * (x - y); }
};

template <class T>
struct converted {
  BENCH_HOST_DEVICE T operator()(T x) const { return x; }
};

struct larger {
  template <class T>
  BENCH_HOST_DEVICE T operator()(T x, T y) const {
    return x < y ? y : x;
  }
};

struct statistics_of {
  BENCH_HOST_DEVICE statistics operator()(float x) const { return {x, x, x}; }
};

struct merge_statistics {
  BENCH_HOST_DEVICE statistics operator()(statistics l, statistics r) const {
    return {l.sum + r.sum, r.min < l.min ? r.min : l.min, larger{}(l.max, r.max)};
  }
};

/// Derives the cases from two members of `Library`: `map(n, out, function, inputs...)`, and
/// `fold(n, init, op, function, inputs...)` for one or two inputs.
template <class Library>
class element_wise {
 public:
  template <class T, class Factor>
  void expression(T* y, T* last, T* z, T* x, Factor a, Factor b) {
    self().map(last - y, x, scaled_sum<T, Factor>{a, b}, y, z);
  }

  void expression_update(float* x, float* last, float* y, float a) {
    self().map(last - x, x, add_scaled{a}, x, y);
  }

  void select_sqrt(float* x, float* last, float* y, float* z, float* w, float* out) {
    self().map(last - x, out, length_if_less{}, x, y, z, w);
  }

  void stencil(float* x, float* last, float* out) {
    self().map(last - x - 2, out + 1, second_difference{}, x, x + 1, x + 2);
  }

  void cube(float* x, float* last, float* out) { self().map(last - x, out, cubed{}, x); }

  void mask(float* x, float* last, float* y, u8* out) {
    self().map(last - x, out, one_if_less{}, x, y);
  }

  template <class T>
  T array_dot(T* x, T* last, T* y) {
    return total<T>(times{}, x, last, y);
  }

  template <class T>
  T dot_with_itself(T* x, T* last) {
    return total<T>(square{}, x, last);
  }

  template <class T>
  T norm_2(T* x, T* last) {
    return std::sqrt(dot_with_itself(x, last));
  }

  float sum(float* x, float* last) { return total<float>(converted<float>{}, x, last); }
  u64 sum(u32* x, u32* last) { return total<u64>(converted<u64>{}, x, last); }
  float norm_1(float* x, float* last) { return total<float>(magnitude{}, x, last); }
  u32 count_mask(float* x, float* last, float* y) { return total<u32>(one_if_less{}, x, last, y); }

  float distance(float* x, float* last, float* y) {
    return std::sqrt(total<float>(squared_difference{}, x, last, y));
  }

  float norm_inf(float* x, float* last) {
    return self().fold(last - x, 0.F, larger{}, magnitude{}, x);
  }

  float max_value(float* x, float* last) {
    return self().fold(last - x, -infinity, larger{}, converted<float>{}, x);
  }

  statistics in_one_pass(float* x, float* last) {
    return self().fold(last - x, statistics{0, infinity, -infinity}, merge_statistics{},
                       statistics_of{}, x);
  }

 private:
  static constexpr float infinity = std::numeric_limits<float>::infinity();

  Library& self() { return static_cast<Library&>(*this); }

  template <class T, class Function, class In, class... More>
  T total(Function function, In* x, In* last, More*... more) {
    return self().fold(last - x, T{}, plus{}, function, x, more...);
  }
};

}  // namespace bench
