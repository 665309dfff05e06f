// Random truth values.
#pragma once

#include <upsweep/random/distribution.hpp>

namespace upsweep {

/// `true` with probability `p`, which is rounded to a multiple of 2^-32. `Real` is its type on the
/// host only.
template <detail::real_result Real = float>
class bernoulli_distribution
    : public detail::distribution<bernoulli_distribution<Real>, bool, cl_uint> {
 public:
  explicit bernoulli_distribution(Real p = 0.5) : p_(p) {
    if (!(0 <= p && p <= 1)) {
      detail::fail<invalid_argument>("bernoulli_distribution needs a probability from 0 to 1");
    }
  }

  Real p() const noexcept { return p_; }

  auto of_word(queue_ref /*queue*/) const {
    const std::uint64_t true_words = (static_cast<std::uint64_t>(p_ * 0x1p33) + 1) / 2;
    return detail::formula<detail::kernels::bernoulli, bool>(
        _1, static_cast<cl_uint>(true_words - 1), true_words != 0);
  }

 private:
  Real p_;
};

}  // namespace upsweep
