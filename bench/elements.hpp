// The element types of the cases, and the host forms of their operators. C++17, for nvcc.
#pragma once

#include <cstdint>

#ifdef __CUDACC__
#define BENCH_HOST_DEVICE __host__ __device__
#else
#define BENCH_HOST_DEVICE
#endif

namespace bench {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;

/// The map x -> a * x + b.
struct affine {
  u32 a, b;
};

struct struct12 {
  u32 x, y, z;
};

struct struct40 {
  u64 a, b, c, d, e;
};

/// Applies `f`, then `g`: associative, but not commutative.
struct compose {
  BENCH_HOST_DEVICE affine operator()(affine f, affine g) const {
    return {f.a * g.a, f.b * g.a + g.b};
  }
};

inline constexpr affine identity_map{1, 0};

BENCH_HOST_DEVICE inline struct12 operator+(struct12 l, struct12 r) {
  return {l.x + r.x, l.y + r.y, l.z + r.z};
}

BENCH_HOST_DEVICE inline struct40 operator+(struct40 l, struct40 r) {
  return {l.a + r.a, l.b + r.b, l.c + r.c, l.d + r.d, l.e + r.e};
}

inline constexpr u32 fill_value = 77;
inline constexpr float saxpy_gain = 2;

/// Where a case starts in its input and its output, in elements.
struct offsets {
  unsigned in = 0, out = 0;
};

inline constexpr offsets misaligned{1, 3};

}  // namespace bench
