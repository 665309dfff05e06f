// Random integers spread evenly over an interval.
#pragma once

#include <upsweep/random/distribution.hpp>

namespace upsweep {

/// From `a` to `b`, both included. Nothing is drawn again, since a value's words are fixed by its
/// position. They have twice its bits, which keeps each value's chance within 2^-32 of its share.
template <detail::integer_result T = int>
class uniform_int_distribution
    : public detail::distribution<uniform_int_distribution<T>, T,
                                  std::conditional_t<sizeof(T) == 8, ulong2_, cl_ulong>> {
 public:
  explicit uniform_int_distribution(T a = 0, T b = std::numeric_limits<T>::max()) : a_(a), b_(b) {
    if (b < a) {
      detail::fail<invalid_argument>("uniform_int_distribution needs a <= b, not $0 and $1",
                                     {std::to_string(a), std::to_string(b)});
    }
  }

  T a() const noexcept { return a_; }
  T b() const noexcept { return b_; }

  auto of_word(queue_ref /*queue*/) const {
    namespace kernels = detail::kernels;
    using bits = std::conditional_t<sizeof(T) == 8, cl_ulong, cl_uint>;
    const auto low = static_cast<bits>(+a_);
    const bits span = static_cast<bits>(+b_) - low;
    if constexpr (sizeof(T) == 8) {
      return detail::formula<kernels::wide_uniform_int, T>(_1, low, span);
    } else {
      return detail::formula<kernels::narrow_uniform_int, T>(
          detail::formula<kernels::scaled_word, cl_ulong>(_1, span), low);
    }
  }

 private:
  T a_, b_;
};

}  // namespace upsweep
