// Applies a device function to the elements of other iterators as they are read.
#pragma once

#include <upsweep/functional/compose.hpp>
#include <upsweep/iterator/lockstep.hpp>
#include <upsweep/iterator/usage.hpp>

namespace upsweep {
namespace detail {

/// `Expression` of the elements of `Bases`, which are its arguments.
template <class Expression, class... Bases>
class applying_iterator : public iterator_facade<applying_iterator<Expression, Bases...>,
                                                 result_of<Expression, value_of<Bases>...>> {
  using result = result_of<Expression, value_of<Bases>...>;
  static_assert(!std::is_void_v<result>, "upsweep: this function must return a value");

 public:
  applying_iterator() = default;

  template <device_function Function>
  applying_iterator(const Function& function, const Bases&... bases)
      : op_{trace<sizeof...(Bases)>(function)}, bases_{{bases...}} {}

  /// For one base, in the order of `transform_iterator`.
  template <device_function Function>
  applying_iterator(const first_of<Bases...>& base, const Function& function)
      : applying_iterator(function, base) {}

  const first_of<Bases...>& base() const noexcept { return std::get<0>(bases_.all); }

  /// Runs a kernel for the one element. Needs <upsweep/algorithm/copy.hpp>.
  result operator*() const { return read_element(*this); }
  void advance(std::ptrdiff_t n) { bases_.advance(n); }
  std::ptrdiff_t distance_from(const applying_iterator& other) const {
    return bases_.distance_from(other.bases_);
  }

  UPSWEEP_COLD term emit_load(range_hooks& hooks) const {
    const auto elements = bases_.emit_loads(hooks);
    return op_.template emit<value_of<Bases>...>(hooks.program(), elements);
  }
  void bind(arguments& bound) const {
    bases_.bind(bound);
    op_.bind(bound);
  }

 private:
  compose_op<Expression> op_;
  lockstep<Bases...> bases_;
};

/// An iterator over `function(*bases...)`.
template <class Function, class... Bases>
auto applying(const Function& function, const Bases&... bases) {
  return applying_iterator<traced<sizeof...(Bases), Function>, Bases...>(function, bases...);
}

}  // namespace detail

template <device_iterator Base, device_function Function>
using transform_iterator = detail::applying_iterator<detail::traced<1, Function>, Base>;

template <device_iterator Base, device_function Function>
transform_iterator<Base, Function> make_transform_iterator(const Base& base,
                                                           const Function& function) {
  return {base, function};
}

UPSWEEP_USAGE(make_transform_iterator, adapts, "x.begin(), function")

}  // namespace upsweep
