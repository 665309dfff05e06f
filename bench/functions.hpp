// The functions that the cases pass. Each library translates them to its own form. C++17, for nvcc.
#pragma once

#include "elements.hpp"

namespace bench {

inline constexpr u32 fill_value = 77;
inline constexpr float saxpy_gain = 2;

template <class T>
struct below {
  T limit;
  template <class X>
  BENCH_HOST_DEVICE auto operator()(const X& x) const {
    return x < limit;
  }
};

struct nonzero {
  template <class X>
  BENCH_HOST_DEVICE auto operator()(const X& x) const {
    return x != 0U;
  }
};

struct first_member_below {
  u64 limit;
  BENCH_HOST_DEVICE bool operator()(const struct40& x) const { return x.a < limit; }
};

struct add_one {
  template <class X>
  BENCH_HOST_DEVICE auto operator()(const X& x) const {
    return x + 1;
  }
};

struct square {
  template <class X>
  BENCH_HOST_DEVICE auto operator()(const X& x) const {
    return x * x;
  }
};

struct saxpy {
  template <class X, class Y>
  BENCH_HOST_DEVICE auto operator()(const X& x, const Y& y) const {
    return saxpy_gain * x + y;
  }
};

struct triple_in_place {
  BENCH_HOST_DEVICE void operator()(u32& x) const { x *= 3; }
};

struct make_fill_value {
  BENCH_HOST_DEVICE u32 operator()() const { return fill_value; }
};

/// Applies `f`, then `g`: associative, but not commutative.
struct compose {
  BENCH_HOST_DEVICE affine operator()(affine f, affine g) const {
    return {f.a * g.a, f.b * g.a + g.b};
  }
};

struct plus {
  template <class X, class Y>
  BENCH_HOST_DEVICE auto operator()(const X& x, const Y& y) const {
    return x + y;
  }
};

/// A sum that upsweep is given as OpenCL C.
template <class T>
struct plus_in_c : plus {};

struct greater {
  BENCH_HOST_DEVICE bool operator()(u32 x, u32 y) const { return x > y; }
};

/// An order that no library can see into, so that it must sort by comparing.
struct less_in_c {
  BENCH_HOST_DEVICE bool operator()(u32 x, u32 y) const { return x < y; }
};

/// A function that upsweep is given as a generic lambda.
template <class Function>
struct as_lambda : Function {};

}  // namespace bench
