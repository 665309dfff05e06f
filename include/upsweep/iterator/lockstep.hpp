// Several iterators that move together.
#pragma once

#include <array>
#include <tuple>
#include <upsweep/iterator/facade.hpp>

namespace upsweep::detail {

template <class... Bases>
struct lockstep {
  void advance(std::ptrdiff_t n) {
    std::apply([n](Bases&... each) { (each.advance(n), ...); }, all);
  }
  std::ptrdiff_t distance_from(const lockstep& other) const {
    return std::get<0>(all) - std::get<0>(other.all);
  }
  std::array<term, sizeof...(Bases)> emit_loads(range_hooks& hooks) const {
    return std::apply([&](const Bases&... each) { return std::array{each.emit_load(hooks)...}; },
                      all);
  }
  void bind(arguments& bound) const {
    std::apply([&](const Bases&... each) { (each.bind(bound), ...); }, all);
  }

  std::tuple<Bases...> all;
};

}  // namespace upsweep::detail
