// Host types with the layout of OpenCL C's vectors: `float4_` and its kin.
#pragma once

#include <concepts>
#include <cstddef>
#include <iosfwd>
#include <type_traits>
#include <upsweep/types/scalar_types.hpp>

namespace upsweep {
namespace detail {

template <class T, std::size_t N>
struct components {
  T x{}, y{}, z{}, w{};
  T rest[N - 4]{};

  template <class Self>
  static constexpr auto& at(Self& self, std::size_t i) {
    return i == 0 ? self.x : i == 1 ? self.y : i == 2 ? self.z : i == 3 ? self.w : self.rest[i - 4];
  }
};

template <class T>
struct components<T, 4> {
  T x{}, y{}, z{}, w{};

  template <class Self>
  static constexpr auto& at(Self& self, std::size_t i) {
    return i == 0 ? self.x : i == 1 ? self.y : i == 2 ? self.z : self.w;
  }
};

template <class T>
struct components<T, 2> {
  T x{}, y{};

  template <class Self>
  static constexpr auto& at(Self& self, std::size_t i) {
    return i == 0 ? self.x : self.y;
  }
};

}  // namespace detail

/// `N` scalars. Arithmetic works on each component, and `==` compares whole vectors.
template <class T, std::size_t N>
requires std::is_arithmetic_v<T> &&
    (N == 2 || N == 4 || N == 8 || N == 16) struct alignas(sizeof(T) * N) vector_type
    : detail::components<T, N> {
  using scalar_type = T;

  vector_type() = default;

  /// Every component gets `value`.
  constexpr explicit vector_type(T value) {
    for (std::size_t i = 0; i < N; ++i) (*this)[i] = value;
  }

  template <std::convertible_to<T>... Ts>
  requires(sizeof...(Ts) == N) constexpr vector_type(Ts... values) {
    std::size_t i = 0;
    (((*this)[i++] = static_cast<T>(values)), ...);
  }

  static constexpr std::size_t size() { return N; }
  constexpr T& operator[](std::size_t i) { return this->at(*this, i); }
  constexpr const T& operator[](std::size_t i) const { return this->at(*this, i); }

  friend constexpr bool operator==(const vector_type& a, const vector_type& b) {
    for (std::size_t i = 0; i < N; ++i) {
      if (a[i] != b[i]) return false;
    }
    return true;
  }

#define UPSWEEP_COMPONENTWISE(op)                                                 \
  friend constexpr vector_type operator op(vector_type a, const vector_type& b) { \
    for (std::size_t i = 0; i < N; ++i) a[i] = static_cast<T>(a[i] op b[i]);      \
    return a;                                                                     \
  }                                                                               \
  friend constexpr vector_type operator op(const vector_type& a, T b) {           \
    return a op vector_type(b);                                                   \
  }                                                                               \
  friend constexpr vector_type operator op(T a, const vector_type& b) {           \
    return vector_type(a) op b;                                                   \
  }
  UPSWEEP_COMPONENTWISE(+)
  UPSWEEP_COMPONENTWISE(-)
  UPSWEEP_COMPONENTWISE(*)
  UPSWEEP_COMPONENTWISE(/)
  UPSWEEP_COMPONENTWISE(%)
  UPSWEEP_COMPONENTWISE(&)
  UPSWEEP_COMPONENTWISE(|)
  UPSWEEP_COMPONENTWISE(^)
#undef UPSWEEP_COMPONENTWISE

  friend constexpr vector_type operator-(const vector_type& a) { return a * static_cast<T>(-1); }

  template <class Traits>
  friend std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out,
                                                      const vector_type& v) {
    for (std::size_t i = 0; i < N; ++i) out << (i == 0 ? "(" : ", ") << +v[i];
    return out << ")";
  }
};

#define UPSWEEP_VECTORS_OF(scalar)              \
  using scalar##2_ = vector_type<scalar##_, 2>; \
  using scalar##4_ = vector_type<scalar##_, 4>; \
  using scalar##8_ = vector_type<scalar##_, 8>; \
  using scalar##16_ = vector_type<scalar##_, 16>;
UPSWEEP_VECTORS_OF(char)
UPSWEEP_VECTORS_OF(uchar)
UPSWEEP_VECTORS_OF(short)
UPSWEEP_VECTORS_OF(ushort)
UPSWEEP_VECTORS_OF(int)
UPSWEEP_VECTORS_OF(uint)
UPSWEEP_VECTORS_OF(long)
UPSWEEP_VECTORS_OF(ulong)
UPSWEEP_VECTORS_OF(float)
UPSWEEP_VECTORS_OF(double)
#undef UPSWEEP_VECTORS_OF

namespace detail {
template <class T>
inline constexpr bool is_vector_type = false;
template <class T, std::size_t N>
inline constexpr bool is_vector_type<vector_type<T, N>> = true;
}  // namespace detail

}  // namespace upsweep
