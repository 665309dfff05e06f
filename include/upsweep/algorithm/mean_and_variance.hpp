// Finds the mean and variance of a range in one pass.
#pragma once

#include <upsweep/algorithm/range_form.hpp>
#include <upsweep/functional/members.hpp>
#include <upsweep/iterator/into.hpp>
#include <upsweep/iterator/transform_output_iterator.hpp>
#include <upsweep/skeleton/host_result.hpp>
#include <upsweep/skeleton/moments.hpp>
#include <upsweep/skeleton/write_result.hpp>

namespace upsweep {
namespace detail {

/// What may end the arguments of a statistic: where its result goes, then a queue.
template <class T>
concept result_or_queue = result_target<T> || ending<T>;

enum class moment : std::uint8_t { mean, variance, both };

template <moment Wanted, class In>
class statistic {
  using real = skeleton::mean_t<value_of<In>>;

 public:
  statistic(const In& first, const In& last, std::integral auto correction)
      : first_(first), n_(length_of(first, last)), divisor_(n_ - count_of(correction)) {
    if (n_ == 0) fail<invalid_argument>("an empty range has no mean or variance");
    if (std::cmp_less(+correction, 0) || count_of(correction) >= n_) {
      fail<invalid_argument>("the variance of $0 elements takes a correction from 0 to $1, not $2",
                             {n_, n_ - 1, +correction});
    }
  }

  auto read(queue_ref queue) const {
    const command_queue chosen = skeleton::queue_of(first_, n_, queue);
    const auto both = skeleton::host_result<std::pair<real, real>>(
        chosen, [&](const auto& out) { skeleton::moments(first_, n_, divisor_, out, chosen); });
    if constexpr (Wanted == moment::both) {
      return both;
    } else {
      return std::get<member>(both);
    }
  }

  template <class Out>
  void write(const Out& out, queue_ref queue) const {
    if constexpr (Wanted == moment::both) {
      skeleton::moments(first_, n_, divisor_, out, queue);
    } else {
      skeleton::moments(first_, n_, divisor_,
                        upsweep::make_transform_output_iterator(out, upsweep::get<member>()),
                        queue);
    }
  }

  auto give(queue_ref queue = {}) const { return read(queue); }

  template <result_target Result>
  void give(const Result& result, queue_ref queue = {}) const {
    skeleton::write_result(*this, result, queue);
  }

 private:
  static constexpr auto member = static_cast<std::size_t>(Wanted);

  const In& first_;
  std::uint64_t n_;
  std::uint64_t divisor_;
};

}  // namespace detail

/// Returns both as a pair, of `double`s for integers, or writes them to a result before the queue.
/// The variance divides by the length less `correction`: 0 for a population, and 1 for a sample.
///
///     auto [centre, spread] = mean_and_variance(x, 1);
///     mean_and_variance(x, into(&centre_on_device, &spread_on_device));
template <detail::real_iterator In, detail::result_or_queue... End>
auto mean_and_variance(const In& first, const In& last, std::integral auto correction,
                       const End&... end) {
  return detail::statistic<detail::moment::both, In>(first, last, correction).give(end...);
}

template <detail::real_iterator In, detail::result_or_queue... End>
auto mean_and_variance(const In& first, const In& last, const End&... end) {
  return upsweep::mean_and_variance(first, last, 0, end...);
}

UPSWEEP_RANGE_FORM(mean_and_variance)
UPSWEEP_USAGE(mean_and_variance, reads, "first, last[, correction]")

}  // namespace upsweep
