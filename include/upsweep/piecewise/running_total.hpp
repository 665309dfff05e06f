// A fold whose elements come in pieces: the chunks of a host range, or the parts on several ranks.
#pragma once

#include <bit>
#include <optional>
#include <upsweep/iterator/transform_iterator.hpp>
#include <upsweep/piecewise/compensated_sum.hpp>
#include <upsweep/skeleton/host_result.hpp>
#include <upsweep/skeleton/reduce.hpp>

namespace upsweep::detail {

/// Takes the arguments of `skeleton::fold`, and has the same accumulator. The host holds the total,
/// and the device applies the operator.
template <class In, class Function, class Init, class Output>
class running_total {
  using op = typename skeleton::fold<In, Function, Init, Output>::op;
  using operand = typename skeleton::fold<In, Function, Init, Output>::operand;

 public:
  using value_type = typename op::accumulator;

  /// It starts at `init`, if that is one.
  running_total(const Init& init, const Function& function) : combine_(op(function).on_totals()) {
    if constexpr (!std::is_same_v<Init, skeleton::no_initial>) {
      initial_ = static_cast<value_type>(static_cast<operand>(detail::plain(init)));
    }
    restart();
  }

  /// Empty until there has been an initial value or an element.
  const std::optional<value_type>& value() const noexcept { return value_; }

  void restart() { set(initial_); }

  /// The operator, for two totals.
  const auto& combine() const noexcept { return combine_; }

  /// The elements, each as a total of its own.
  static auto as_totals(const In& first) {
    if constexpr (std::is_same_v<value_of<In>, operand> && std::is_same_v<operand, value_type>) {
      return first;
    } else {
      return applying(upsweep::cast<value_type>(upsweep::cast<operand>(_1)), first);
    }
  }

  /// The fold of `start`, if that is a value, and `n` totals, at least one.
  template <class Totals, class Start = skeleton::no_initial>
  value_type fold(const Totals& totals, std::uint64_t n, const command_queue& queue,
                  const Start& start = {}) const {
    using folding = skeleton::fold<Totals, decltype(combine_), Start, void>;
    return skeleton::host_result<value_type>(queue, [&](const auto& out) {
      skeleton::reduce(folding(totals, start, combine_), n, out, queue);
    });
  }

  /// Takes in `n` totals, at least one.
  template <class Totals>
  void add(const Totals& totals, std::uint64_t n, const command_queue& queue) {
    if (!value_) return set(fold(totals, n, queue));
    if constexpr (op::is_floating_sum) {
      auto sum = std::bit_cast<parts<real_t<value_type>>>(fold(totals, n, queue));
      for (std::size_t i = 0; i < sum.size(); ++i) {
        sum[i] = static_cast<real_t<value_type>>(unrounded_[i].add(sum[i]));
      }
      value_ = std::bit_cast<value_type>(sum);
    } else {
      value_ = fold(totals, n, queue, *value_);
    }
  }

 private:
  template <class Part>
  using parts = std::array<Part, complex_number<value_type> ? 2 : 1>;

  void set(const std::optional<value_type>& value) {
    value_ = value;
    if constexpr (op::is_floating_sum) {
      if (!value) return;
      std::ranges::copy(std::bit_cast<parts<real_t<value_type>>>(*value), unrounded_.begin());
    }
  }

  decltype(std::declval<const op&>().on_totals()) combine_;
  std::optional<value_type> initial_, value_;
  parts<compensated_sum<long double>> unrounded_{};
};

}  // namespace upsweep::detail
