// The element types of the cases. C++17, for nvcc.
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

struct statistics {
  float sum, min, max;
};

inline constexpr affine identity_map{1, 0};

BENCH_HOST_DEVICE inline struct12 operator+(struct12 l, struct12 r) {
  return {l.x + r.x, l.y + r.y, l.z + r.z};
}

BENCH_HOST_DEVICE inline struct40 operator+(struct40 l, struct40 r) {
  return {l.a + r.a, l.b + r.b, l.c + r.c, l.d + r.d, l.e + r.e};
}

}  // namespace bench
