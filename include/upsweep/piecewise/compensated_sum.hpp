// A sum on the host that does not drift as terms are added.
#pragma once

#include <concepts>

namespace upsweep::detail {

/// Keeps what each addition rounds away. A `long double` alone would not do: with MSVC and on
/// Apple's processors it is a `double`.
template <std::floating_point Real>
class compensated_sum {
 public:
  constexpr compensated_sum(Real start = 0) : rounded_(start) {}

  /// Returns the sum so far.
  constexpr Real add(Real term) {
    const Real before = rounded_;
    rounded_ += term;
    const Real taken = rounded_ - before;
    lost_ += (before - (rounded_ - taken)) + (term - taken);
    // It is a NaN once the sum is not finite, and adding a zero would lose the sign of -0.
    return lost_ < 0 || lost_ > 0 ? rounded_ + lost_ : rounded_;
  }

 private:
  Real rounded_;
  Real lost_ = 0;
};

}  // namespace upsweep::detail
