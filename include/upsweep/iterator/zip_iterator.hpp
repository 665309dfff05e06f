// Several ranges as one range of tuples.
#pragma once

#include <tuple>
#include <upsweep/functional/boost_tuple.hpp>
#include <upsweep/iterator/lockstep.hpp>
#include <upsweep/iterator/usage.hpp>

namespace upsweep {

template <class IteratorTuple>
class zip_iterator;

/// Algorithms can write it if they can write all its iterators. The first of them gives a range its
/// length.
template <class... Bases>
class zip_iterator<std::tuple<Bases...>>
    : public detail::iterator_facade<zip_iterator<std::tuple<Bases...>>,
                                     std::tuple<detail::value_of<Bases>...>,
                                     const std::tuple<detail::value_of<Bases>...>> {
  using values = std::tuple<detail::value_of<Bases>...>;

 public:
  zip_iterator() = default;
  explicit zip_iterator(std::tuple<Bases...> bases) : bases_{std::move(bases)} {}

  const std::tuple<Bases...>& get_iterator_tuple() const noexcept { return bases_.all; }

  /// Const, since assigning to a copy on the host would change nothing.
  const values operator*() const {
    return std::apply(
        [](const Bases&... each) { return values(static_cast<detail::value_of<Bases>>(*each)...); },
        bases_.all);
  }
  void advance(std::ptrdiff_t n) { bases_.advance(n); }
  std::ptrdiff_t distance_from(const zip_iterator& other) const {
    return bases_.distance_from(other.bases_);
  }

  detail::term emit_load(detail::range_hooks& hooks) const requires(device_iterator<Bases>&&...) {
    return detail::make_record(hooks.program(), detail::type_of<values>(),
                               bases_.emit_loads(hooks));
  }
  template <class Tuple>
  void emit_store(detail::range_hooks& hooks, const detail::typed_term<Tuple>& value) const
      requires(device_output<Bases>&&...) {
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      (std::get<I>(bases_.all)
           .emit_store(hooks, detail::typed_term<std::tuple_element_t<I, Tuple>>{detail::member_of(
                                  value, value.type->members[I])}),
       ...);
    }
    (std::index_sequence_for<Bases...>());
  }
  void bind(detail::arguments& bound) const { bases_.bind(bound); }

 private:
  detail::lockstep<Bases...> bases_;
};

template <detail::device_side... Bases>
zip_iterator<std::tuple<Bases...>> make_zip_iterator(const std::tuple<Bases...>& bases) {
  return zip_iterator<std::tuple<Bases...>>(bases);
}

template <detail::device_side... Bases>
zip_iterator<std::tuple<Bases...>> make_zip_iterator(const Bases&... bases) {
  return zip_iterator<std::tuple<Bases...>>(std::tuple<Bases...>(bases...));
}

template <detail::boost_tuple Bases>
auto make_zip_iterator(const Bases& bases) {
  return upsweep::make_zip_iterator(detail::to_std_tuple(bases));
}

UPSWEEP_USAGE(make_zip_iterator, adapts, "x.begin(), y.begin(), ...")

}  // namespace upsweep
