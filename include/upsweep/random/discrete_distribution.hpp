// Random indices with given weights.
#pragma once

#include <initializer_list>
#include <upsweep/iterator/lookup.hpp>
#include <upsweep/random/alias_table.hpp>

namespace upsweep {

/// Index `i` comes with a probability in proportion to weight `i`. With no weights, it is always 0.
///
///     discrete_distribution<int> loaded_die{1, 1, 1, 1, 1, 5};
template <detail::integer_result T = cl_uint>
class discrete_distribution : public detail::distribution<discrete_distribution<T>, T, cl_ulong> {
 public:
  discrete_distribution() : discrete_distribution({1.0}) {}
  discrete_distribution(std::initializer_list<double> weights)
      : discrete_distribution(weights.begin(), weights.end()) {}

  template <host_iterator It>
  discrete_distribution(It first, It last)
      : table_(detail::share<detail::alias_table>(std::vector<double>(first, last),
                                                  std::numeric_limits<T>::max())) {}

  const std::vector<double>& probabilities() const noexcept { return table_->probabilities(); }
  static constexpr T min() { return 0; }
  T max() const noexcept { return static_cast<T>(table_->size() - 1); }

  auto of_word(queue_ref queue) const {
    namespace kernels = detail::kernels;
    const auto columns = table_->in(detail::choose_queue(queue, nullptr).get_context());
    const auto choice =
        detail::formula<kernels::alias_choice, T>(detail::element_at(columns, _1 >> 32), _1);
    return detail::compose(choice, detail::formula<kernels::scaled_word, cl_ulong>(
                                       _1, static_cast<cl_uint>(table_->size() - 1)));
  }

 private:
  std::shared_ptr<detail::alias_table> table_;
};

}  // namespace upsweep
