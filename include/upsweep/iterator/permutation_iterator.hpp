// The elements of one range, in the order that another gives.
#pragma once

#include <upsweep/iterator/facade.hpp>
#include <upsweep/iterator/lookup.hpp>
#include <upsweep/iterator/usage.hpp>

namespace upsweep {

/// Its element `i` is `elements[indices[i]]`. In an algorithm, an index that is negative or past
/// the container's end reads zeros and writes nothing; on the host it throws.
template <detail::device_side Elements, device_iterator Indices>
class permutation_iterator
    : public detail::iterator_facade<permutation_iterator<Elements, Indices>,
                                     detail::value_of<Elements>, typename Elements::reference> {
  static_assert(std::is_integral_v<detail::value_of<Indices>>,
                "upsweep: indices must be integers. Convert them with a transform_iterator.");

 public:
  permutation_iterator() = default;
  permutation_iterator(const Elements& elements, const Indices& indices)
      : elements_(elements), indices_(indices) {}

  typename Elements::reference operator*() const {
    const auto index =
        static_cast<std::ptrdiff_t>(static_cast<detail::value_of<Indices>>(*indices_));
    if (index < 0) detail::fail<invalid_argument>("a permutation's index is $0", {index});
    return elements_[index];
  }
  void advance(std::ptrdiff_t n) { indices_.advance(n); }
  std::ptrdiff_t distance_from(const permutation_iterator& other) const {
    return indices_ - other.indices_;
  }

  detail::term emit_load(detail::range_hooks& hooks) const requires device_iterator<Elements> {
    const detail::term index = indices_.emit_load(hooks);
    return detail::look_up(hooks.program(), detail::nested_reader(hooks.program(), elements_),
                           index, detail::type_of<detail::value_of<Elements>>());
  }
  template <class Value>
  void emit_store(detail::range_hooks& hooks,
                  const detail::typed_term<Value>& value) const requires device_output<Elements> {
    const detail::term index = indices_.emit_load(hooks);
    const std::string writer = detail::nested_writer<Value>(hooks.program(), elements_);
    const detail::term length = hooks.program().value_argument(detail::type_of<cl_ulong>());
    hooks.effect(detail::format("{ const ulong at = $0; if (at < $1) $2_put(env, at, $3); }",
                                {index.code, length.code, writer, value.code}));
  }
  void bind(detail::arguments& bound) const { bound.permuted(elements_, indices_); }

 private:
  Elements elements_;
  Indices indices_;
};

template <detail::device_side Elements, device_iterator Indices>
permutation_iterator<Elements, Indices> make_permutation_iterator(const Elements& elements,
                                                                  const Indices& indices) {
  return {elements, indices};
}

UPSWEEP_USAGE(make_permutation_iterator, adapts, "x.begin(), indices.begin()")

}  // namespace upsweep
