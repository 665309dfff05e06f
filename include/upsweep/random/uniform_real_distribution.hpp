// Random numbers spread evenly over an interval.
#pragma once

#include <upsweep/random/distribution.hpp>

namespace upsweep {

/// From `a` up to, but never, `b`.
template <detail::real_result T = float>
class uniform_real_distribution
    : public detail::distribution<uniform_real_distribution<T>, T, detail::word_like<T>> {
 public:
  explicit uniform_real_distribution(T a = 0, T b = 1) : a_(a), b_(b) {
    if (!(detail::is_finite(a) && detail::is_finite(b) && a < b)) {
      detail::fail<invalid_argument>("uniform_real_distribution needs finite ends with a < b");
    }
  }

  T a() const noexcept { return a_; }
  T b() const noexcept { return b_; }

  auto of_word(queue_ref /*queue*/) const {
    const T scale = detail::is_finite(b_ - a_) ? 1 : 2;
    return detail::formula<detail::kernels::uniform_real, T>(_1, a_, b_, a_ / scale,
                                                             b_ / scale - a_ / scale, scale);
  }

 private:
  T a_, b_;
};

}  // namespace upsweep
