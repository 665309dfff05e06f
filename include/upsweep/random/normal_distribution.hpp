// Random numbers on the bell curve.
#pragma once

#include <upsweep/random/distribution.hpp>

namespace upsweep {

/// Its values reach 6.3 standard deviations in `float`, and 9.1 in `double`.
template <detail::real_result T = float>
class normal_distribution
    : public detail::distribution<normal_distribution<T>, T, detail::word_like<T>> {
 public:
  explicit normal_distribution(T mean = 0, T stddev = 1) : mean_(mean), stddev_(stddev) {
    if (!(detail::is_finite(mean) && detail::is_finite(stddev) && stddev >= 0)) {
      detail::fail<invalid_argument>(
          "normal_distribution needs a finite mean, and a finite stddev that is not negative");
    }
  }

  T mean() const noexcept { return mean_; }
  T stddev() const noexcept { return stddev_; }

  auto of_word(queue_ref /*queue*/) const {
    if constexpr (std::is_same_v<T, float>) {
      return detail::formula<detail::kernels::normal_float, T>(_1, mean_, stddev_);
    } else {
      return detail::formula<detail::kernels::normal_double, T>(_1, mean_, stddev_);
    }
  }

 private:
  T mean_, stddev_;
};

}  // namespace upsweep
