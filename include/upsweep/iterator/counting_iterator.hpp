// The numbers `start`, `start + 1` and so on.
#pragma once

#include <upsweep/iterator/facade.hpp>

namespace upsweep {

/// Integers wrap around. Each floating-point value is `start + position`, rounded.
template <class T>
requires std::is_arithmetic_v<T>
class counting_iterator : public detail::iterator_facade<counting_iterator<T>, T> {
  using sum = std::conditional_t<std::is_integral_v<T>, std::uint64_t, T>;

 public:
  counting_iterator() = default;
  explicit counting_iterator(T start) : start_(start) {}

  T operator*() const {
    return static_cast<T>(static_cast<sum>(start_) + static_cast<sum>(index_));
  }
  void advance(std::ptrdiff_t n) noexcept { index_ += n; }
  std::ptrdiff_t distance_from(const counting_iterator& other) const noexcept {
    using difference = std::conditional_t<std::is_integral_v<T>, std::uint64_t, double>;
    return static_cast<std::ptrdiff_t>(static_cast<difference>(start_) -
                                       static_cast<difference>(other.start_)) +
           (index_ - other.index_);
  }

  detail::term emit_load(detail::range_hooks& hooks) const {
    return emit_count(hooks.program(), detail::type_of<T>(), detail::type_of<sum>());
  }
  void bind(detail::arguments& bound) const {
    bound.value(start_);
    bound.value(index_);
  }

 private:
  static detail::term emit_count(detail::program_text& program, const detail::device_type& type,
                                 const detail::device_type& sum_type) {
    const detail::term start = program.value_argument(type);
    const detail::term index = program.value_argument(detail::type_of<std::int64_t>());
    const std::string total =
        detail::format("(($0)$1 + ($0)($2 + (long)$3))",
                       {sum_type.name, start.code, index.code, detail::range_hooks::index().code});
    return detail::convert(program, {total, &sum_type}, type);
  }

  T start_{};
  std::int64_t index_ = 0;
};

template <class T>
counting_iterator<T> make_counting_iterator(T start) {
  return counting_iterator<T>(start);
}

}  // namespace upsweep
