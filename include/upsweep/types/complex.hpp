// Recognises `std::complex` by its shape, since <complex> is slow to compile.
#pragma once

#include <concepts>
#include <type_traits>
#include <upsweep/core/compiler.hpp>

/// Specialised by `UPSWEEP_ADAPT_STRUCT`. It is global so that the library's names cannot hide the
/// user's inside a specialisation.
template <class T>
struct upsweep_adapted_struct {};

namespace upsweep::detail {

/// The type of a complex number's parts, and a complex type with other parts. A real type is its
/// own `part`.
template <class T>
struct complex_parts {
  using part = T;
  template <class Other>
  using with = Other;
};

template <class T, class Part>
concept shaped_like_complex = requires(const T& z, Part part) {
  { z.real() } -> std::same_as<Part>;
  { z.imag() } -> std::same_as<Part>;
  T(part, part);
}
&&sizeof(T) == 2 * sizeof(Part) && std::is_trivially_copyable_v<T> && !requires {
  upsweep_adapted_struct<T>::describe();
};

template <template <class> class Complex, std::floating_point Part>
requires(sizeof(Part) <= 8 &&
         shaped_like_complex<Complex<Part>, Part>) struct complex_parts<Complex<Part>> {
  using part = Part;
  template <class Other>
  using with = Complex<Other>;
};

template <class T>
using real_t = typename complex_parts<T>::part;

template <class T>
concept complex_number = !std::is_same_v<real_t<T>, T>;

/// The result of a function that makes a complex number of real ones, where no operand can name
/// `std::complex`. It converts to that.
template <class Part>
class any_complex {
 public:
  constexpr any_complex(Part real = 0, Part imag = 0) : real_(real), imag_(imag) {}

  constexpr Part real() const { return real_; }
  constexpr Part imag() const { return imag_; }

  template <complex_number Complex>
  constexpr operator Complex() const {
    return Complex(real_, imag_);
  }

 private:
  Part real_, imag_;
};

}  // namespace upsweep::detail
