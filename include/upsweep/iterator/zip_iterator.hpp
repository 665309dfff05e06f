// Several ranges as one range of tuples.
#pragma once

#include <tuple>
#include <upsweep/iterator/lockstep.hpp>

namespace upsweep {

template <class IteratorTuple>
class zip_iterator;

/// It can be written if all its iterators can. The first of them gives a range its length.
template <class... Bases>
class zip_iterator<std::tuple<Bases...>>
    : public detail::iterator_facade<zip_iterator<std::tuple<Bases...>>,
                                     std::tuple<detail::value_of<Bases>...>> {
  using values = std::tuple<detail::value_of<Bases>...>;

 public:
  zip_iterator() = default;
  explicit zip_iterator(std::tuple<Bases...> bases) : bases_{std::move(bases)} {}

  const std::tuple<Bases...>& get_iterator_tuple() const noexcept { return bases_.all; }

  values operator*() const {
    return std::apply(
        [](const Bases&... each) { return values(static_cast<detail::value_of<Bases>>(*each)...); },
        bases_.all);
  }
  void advance(std::ptrdiff_t n) { bases_.advance(n); }
  std::ptrdiff_t distance_from(const zip_iterator& other) const {
    return bases_.distance_from(other.bases_);
  }

  detail::term emit_load(detail::range_hooks& hooks) const {
    return detail::make_record(hooks.program(), detail::type_of<values>(),
                               bases_.emit_loads(hooks));
  }
  void emit_store(detail::range_hooks& hooks, const detail::term& value) const
      requires(device_output<Bases>&&...) {
    auto member = value.type->members.begin();
    std::apply(
        [&](const Bases&... each) {
          (each.emit_store(hooks, detail::member_of(value, *member++)), ...);
        },
        bases_.all);
  }
  void bind(detail::arguments& bound) const { bases_.bind(bound); }

 private:
  detail::lockstep<Bases...> bases_;
};

template <device_iterator... Bases>
zip_iterator<std::tuple<Bases...>> make_zip_iterator(const std::tuple<Bases...>& bases) {
  return zip_iterator<std::tuple<Bases...>>(bases);
}

template <device_iterator... Bases>
zip_iterator<std::tuple<Bases...>> make_zip_iterator(const Bases&... bases) {
  return zip_iterator<std::tuple<Bases...>>(std::tuple<Bases...>(bases...));
}

}  // namespace upsweep
